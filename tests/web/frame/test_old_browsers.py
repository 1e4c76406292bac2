"""Styles and scripts keep to Safari 15.4, Chrome 96 and Firefox 95. A newer nicety of style goes inside `@supports`."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]
FILES = sorted(
    path for top in ("src", "examples") for path in (ROOT / top).rglob("*") if path.suffix in (".css", ".js", ".html")
)

# What is too new, and what to write instead.
TOO_NEW = {
    ".css": {
        r"light-dark\(": "var(--light, A) var(--dark, B)",
        r"\b(color-mix|oklch|oklab|lch|lab|hwb)\(|\(from ": "a plain colour",
        r":has\(": "a class, or @supports selector(:has(*)) { … } if the page works without",
        r"@container": "@media, or @supports (container-type: size) { … } if the page works without",
        r"\dcq(w|h|i|b|min|max)\b": "var(--board-width) and var(--board-height)",
        r"@(layer|scope|property|starting-style)\b|&": "plain rules",
        r"@media[^{]*[<>]": "min-width or max-width",
        r"\bsubgrid\b": "@supports (grid-template-rows: subgrid) { … }",
        r"\d([dsl]v[hw]|r?lh)\b": "vh, vw or em",
        r"[\s;{](translate|rotate|scale):": "transform",
        r"\bcontent:[^;}]*/ *\"": 'content: "›" var(--unspoken)',
        r"overflow(-[xy])?: *clip": "overflow: hidden",
        r":nth-[a-z-]+\([^)]* of |:(user-invalid|user-valid|popover-open|modal)\b": "a class",
        r"\b(round|mod|sin|cos|atan2|pow|anchor)\(": "calc()",
        r"(?<!-webkit-user-select: none; )(?<!-)user-select:": "-webkit-user-select: none; user-select: none;",
        r"(?<![\w-])mask(-image)?:": "clip-path, or an SVG mask",
    },
    ".js": {
        r"new FormData\([^()]*,": "append the submitter's name and value",
        r"AbortSignal\.(timeout|any)|\.throwIfAborted\(|signal\.reason": "an AbortController and setTimeout",
        r"\.(findLast|findLastIndex|toSorted|toReversed|toSpliced|with)\(": "a copy of the array",
        r"\.(groupBy|withResolvers|fromAsync|canParse|union|intersection|difference)\(": "a loop",
        r"\.(keys|values|entries)\(\)\.(map|filter|find|some|every|forEach|toArray)\(": "[...spread] first",
        r"\bstructuredClone\(": "JSON",
        r"\.requestSubmit\(": "click the form's button",
        r"\.(showModal|showPopover|showPicker|checkVisibility|startViewTransition)\(|\.inert\b": "hidden or disabled",
        r"\(\?<[=!]": "a pattern that does not look behind",
        r"\b(requestIdleCallback|scrollend)\b": "setTimeout",
        r"\brandomUUID\(": "crypto.getRandomValues, which plain HTTP has too",
    },
    ".html": {r"<dialog\b|<[^<>]* (popover|popovertarget|inert)[ =>]|\"importmap\"": "details, hidden or disabled"},
}


def without_supports(styles):
    while found := re.search(r"@supports[^{]*{", styles):
        end, depth = found.end(), 1
        while depth:
            depth += {"{": 1, "}": -1}.get(styles[end], 0)
            end += 1
        styles = styles[: found.start()] + styles[end:]
    return styles


def too_new(text, suffix):
    code = re.sub(r"/\*.*?\*/|(?<!\S)// [^\n]*", "", text, flags=re.S)
    code = without_supports(code)
    return [
        f"{found.group().strip()} is too new: use {instead}"
        for pattern, instead in TOO_NEW[suffix].items()
        for found in re.finditer(pattern, code)
    ]


def test_nothing_is_too_new():
    assert len(FILES) > 50
    faults = [
        f"{path.relative_to(ROOT)}: {fault}"
        for path in FILES
        for fault in too_new(path.read_text("utf-8"), path.suffix)
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("text", "suffix", "faults"),
    [
        ("a { color: light-dark(red, blue); user-select: none; }", ".css", 2),
        ("@supports selector(:has(*)) { a:has(b) { top: 0; } } b:has(a) { top: 0; }", ".css", 1),
        ("new FormData(form, button); // not [].findLast()", ".js", 1),
        ("<div popover>", ".html", 1),
    ],
)
def test_what_is_too_new_is_found(text, suffix, faults):
    assert len(too_new(text, suffix)) == faults
