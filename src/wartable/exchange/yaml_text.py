"""YAML and JSON in and out, with line numbers, within the limits."""

import re
from io import StringIO
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.composer import Composer
from ruamel.yaml.error import MarkedYAMLError, YAMLError
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode
from ruamel.yaml.representer import SafeRepresenter

from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.spec import MOST_UNITS, TOO_MANY_UNITS
from wartable.core.words import fold

MOST_BYTES = 5 * 1024 * 1024
MOST_DEPTH = 30
MOST_ITEMS = 300_000
MOST_IN_A_LIST = 5_000
TOO_LARGE = "A scenario is at most 5 MB"
TOO_DEEP = f"This is nested more than {MOST_DEPTH} deep, which no scenario is."
TOO_MANY_ITEMS = (
    f"{TOO_LARGE}, in at most {MOST_ITEMS:,} keys and values and {MOST_IN_A_LIST:,} to a list or a set of keys."
)
# The library leaves such text unquoted, or its odd line breaks unescaped, and then cannot read it back.
_NEEDS_QUOTES = re.compile(r"^[?:]|[\x85\u2028\u2029]")


def _line(node: Node) -> int:
    return int(node.start_mark.line) + 1


class _BoundedComposer(Composer):
    """Stops at a limit while reading, as a few megabytes of tiny items would take minutes to read to the end."""

    items = 0

    def compose_node(self, parent: Any, index: Any) -> Any:
        self.items += 1
        if self.depth > MOST_DEPTH:
            raise BadInput([Fault((), TOO_DEEP, line=_line(parent))])
        if index == MOST_UNITS and isinstance(parent.value[0], MappingNode):
            raise BadInput([Fault((), TOO_MANY_UNITS, line=_line(parent))])
        if self.items > MOST_ITEMS or (parent and len(parent.value) == MOST_IN_A_LIST):
            raise BadInput(TOO_MANY_ITEMS)
        return super().compose_node(parent, index)


def _size(node: Node, sizes: dict[int, int], depth: int = 0) -> int:
    """The size with aliases expanded, found without expanding them."""
    if depth > MOST_DEPTH:
        raise BadInput([Fault((), TOO_DEEP, line=_line(node))])
    if id(node) not in sizes:
        if isinstance(node, MappingNode | SequenceNode):
            parts = [part for pair in node.value for part in pair] if isinstance(node, MappingNode) else node.value
            sizes[id(node)] = 2 + sum(_size(part, sizes, depth + 1) for part in parts)
        else:
            sizes[id(node)] = 2 + len(node.value)
    return sizes[id(node)]


def _hint(raw: bytes, error: MarkedYAMLError) -> str:
    """The usual causes, which cannot be seen in an editor or come with text pasted from a chat."""
    line = error.problem_mark.line
    if "'\\t'" in str(error.problem):
        return " Indent with spaces, not tabs."
    if "'`'" in str(error.problem):
        return " Remove the lines of ``` round the scenario."
    if any("\u00a0".encode() in text for text in raw.splitlines()[max(0, line - 1) : line + 1]):
        return " This line or the one before has a no-break space. Type a plain space in its place."
    return ""


class Document:
    """A file as plain data. Every value stays text until a model reads it, so a unit named 007 keeps its name."""

    def __init__(self, raw: bytes) -> None:
        if len(raw) > MOST_BYTES:
            raise BadInput(f"{TOO_LARGE}.")
        self.faults: list[Fault] = []
        self._pairs: dict[int, dict[str, tuple[Node, Node]]] = {}  # of each mapping that a line was asked of
        yaml = YAML(typ="safe", pure=True)
        yaml.Composer = _BoundedComposer
        try:
            self.root: Node | None = yaml.compose(raw)
        except MarkedYAMLError as error:
            message = f"This is not valid YAML: {error.problem}.{_hint(raw, error)}"
            raise BadInput([Fault((), message, line=error.problem_mark.line + 1)]) from None
        except BadInput:
            raise
        except (YAMLError, ValueError, AssertionError):
            raise BadInput("This is not a scenario in UTF-8 text. If it is one, save it again as UTF-8.") from None
        if self.root and _size(self.root, {}) > MOST_BYTES:
            raise BadInput(f"{TOO_LARGE}, also once its YAML aliases are expanded.")
        self.data: Any = self._plain(self.root, 0) if self.root else None

    def _plain(self, node: Node, depth: int) -> Any:
        if depth > MOST_DEPTH:
            raise BadInput([Fault((), TOO_DEEP, line=_line(node))])
        if isinstance(node, SequenceNode):
            return [self._plain(item, depth + 1) for item in node.value]
        if not isinstance(node, MappingNode):
            # JSON writes a letter beyond the basic plane as two escapes, which YAML reads as two letters.
            text = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            return None if str(node.tag).endswith(":null") else text
        merged: dict[str, Any] = {}
        own: dict[str, tuple[str, Any]] = {}
        for key_node, value_node in node.value:
            key, value = str(self._plain(key_node, depth + 1)), self._plain(value_node, depth + 1)
            sources = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(source, dict) for source in sources):
                merged = {key: value for source in reversed(sources) for key, value in source.items()}
            elif fold(key) in own:
                self.faults.append(Fault((), f"The key '{key[:60]}' is given twice.", line=_line(key_node)))
            else:
                own[fold(key)] = key, value
        return {key: value for key, value in merged.items() if fold(key) not in own} | dict(own.values())

    def _step(self, node: Node | None, part: str | int) -> tuple[Node, Node] | None:
        """The key and the value that a part of a path leads to. An item of a list is its own key."""
        if isinstance(node, MappingNode):
            if id(node) not in self._pairs:
                self._pairs[id(node)] = {fold(str(key.value)): (key, value) for key, value in reversed(node.value)}
            return self._pairs[id(node)].get(fold(str(part)))
        if isinstance(node, SequenceNode) and isinstance(part, int) and part < len(node.value):
            return node.value[part], node.value[part]
        return None

    def line(self, path: Path) -> int:
        """The line of a path, or of as much of it as the file has."""
        node, line = self.root, 1
        for part in path:
            if (found := self._step(node, part)) is None:
                break
            key, node = found
            line = _line(key)
        return line


class _Readable(SafeRepresenter):
    def represent_scalar(self, tag: Any, value: Any, style: Any = None, anchor: Any = None) -> Any:
        return super().represent_scalar(tag, value, '"' if _NEEDS_QUOTES.search(value) else style, anchor)

    def represent_sequence(self, tag: Any, sequence: Any, flow_style: Any = None) -> Any:
        """A long list, such as the rows of a map, has an item a line."""
        long = self.default_flow_style is None and len(sequence) > 3 and len(str(sequence)) > 60
        return super().represent_sequence(tag, sequence, False if long else flow_style)


def to_yaml(data: Any, *, one_line: bool = False) -> str:
    yaml = YAML(typ="safe", pure=True)
    yaml.Representer = _Readable
    yaml.width = MOST_BYTES if one_line else 120
    if one_line:
        yaml.default_flow_style = True
    yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
    yaml.representer.ignore_aliases = lambda _: True
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = StringIO()
    yaml.dump(data, text)
    return text.getvalue()
