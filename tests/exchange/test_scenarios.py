import json
import tracemalloc

import pytest
from hypothesis import given
from hypothesis import strategies as st

import wartable
from tests.helpers import SCENARIOS
from tests.web.playing import written
from wartable import BadInput
from wartable.exchange.scenarios import from_bytes, from_data

CLEAN = """\
format: 1
ruleset: foray5e
name: Ford
sides:
  - name: East
    units:
      - {name: Pikes, ancestry: Human, experience: Super-Elite, equipment: Light, type: Infantry, size: d6}
  - name: West
    units:
      - {name: Mob, ancestry: Goblin, type: Levies, size: d8}
"""


def faults(text):
    with pytest.raises(BadInput) as refusal:
        from_bytes(text if isinstance(text, bytes) else text.encode(), "war.yaml")
    return refusal.value.faults


@pytest.mark.parametrize(
    "raw",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.replace("format: 1", "format: 1.0").encode(),
        CLEAN.replace("ancestry", "Ancestry").replace("Super-Elite", "super_elite").replace("Human", "HUMAN").encode(),
        CLEAN.replace("d6", "1d6").replace("d8", "8").encode(),
        CLEAN.replace("name: Ford", "name: Ford\noptions:\nnotes:").encode(),
        CLEAN.replace("{name: Mob,", "{<<: {size: d4}, name: Mob,").encode(),
    ],
)
def test_a_file_as_people_type_it(raw):
    assert from_bytes(raw).units == from_bytes(CLEAN.encode()).units


def test_json_with_tabs_and_escapes():
    data = written("mirror") | {"name": "Été 🏰"}
    assert from_bytes(json.dumps(data, indent="\t").encode()).name == "Été 🏰"


@pytest.mark.parametrize("name", ["007", "No", "1.10", "2024-01-02"])
def test_a_name_stays_text(name):
    assert from_bytes(CLEAN.replace("Pikes", name).encode()).units[0]["name"] == name


def test_a_mistyped_total_does_not_make_the_keywords_missing():
    totals = "attack: 3x, power: 3, defense: 13, toughness: 13, morale: 3"
    (fault,) = faults(CLEAN.replace("ancestry: Goblin", totals))
    assert "'attack' must be a whole number" in fault.message


def test_every_fault_comes_at_once_with_its_line_unit_and_suggestion():
    wrong = CLEAN.replace("Human", "Humen").replace("Infantry", "Infantry, colour: red").replace("d8", "d7")
    found = faults(wrong + "      - {name: pikes, ancestry: Orc, type: Levies, size: d8, remaining: many}\n")
    said = [str(fault) for fault in found]
    assert [fault.line for fault in found] == [7, 7, 10, 11, 11], said
    assert any(line.startswith("war.yaml, line 7, Pikes:") and "Did you mean 'Human'?" in line for line in said)
    for cause in ("Unknown key 'colour'", "d7", "used twice", "'remaining' must be a whole number, not 'many'"):
        assert cause in "\n".join(said)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a scenario"),
        ("just words", "not a scenario"),
        (b"\x89PNG\r\n\x1a\n\x00", "UTF-8"),
        (CLEAN.replace("  - name: West", "\t- name: West"), "not tabs"),
        (CLEAN.replace("format: 1", "format: 2"), "format 2, and this Wartable reads format 1"),
        (CLEAN.replace("foray5e", "foray5"), "Did you mean 'foray5e'"),
        (CLEAN.replace("size: d8", "size: d8, Size: d4"), "given twice"),
        (CLEAN[: CLEAN.index("  - name: West")], "'sides' needs at least 2"),
    ],
)
def test_what_cannot_be_read_names_its_cause(text, cause):
    assert cause in str(faults(text)[0])


def doubling(first, repeat):
    return f"a0: &a0 {first}\n" + "".join(f"a{n}: &a{n} {repeat.replace('*', f'*a{n - 1}')}\n" for n in range(1, 25))


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (CLEAN + "#" * 5 * 2**20, "5 MB"),
        (doubling("[x, x]", "[*, *, *, *]"), "aliases"),
        (doubling("{x: 1}", "{<<: [*, *, *, *]}"), "aliases"),
        ("a: &a [*a]", "nested"),
        (f"[{' ' * 40}" * 100_000, "nested"),
        ("units:\n" + "- a:\n" * 900_000, "1,000 units"),
        ("".join(f"{' ' * depth}a:\n" for depth in range(40)), "nested"),
    ],
    ids=["bytes", "aliases", "merges", "cycle", "brackets", "units", "indents"],
)
def test_limits_are_refused_in_little_memory(text, limit):
    raw = text.encode()
    tracemalloc.start()
    try:
        assert limit in str(faults(raw)[0])
        assert tracemalloc.get_traced_memory()[1] < 20 * 2**20  # a few copies of the text
    finally:
        tracemalloc.stop()


def test_the_limit_on_units():
    data = written("mirror")
    data["sides"][0]["units"] *= 166
    with pytest.raises(BadInput, match="at most 1,000 units"):
        from_data(data)


def test_a_missing_file_suggests_an_example():
    with pytest.raises(BadInput, match="Did you mean 'harrow-ford'"):
        wartable.load("harrow-fort")
    with pytest.raises(BadInput, match="cannot be read"):
        wartable.load(SCENARIOS)


def places(data):
    for key in range(len(data)) if isinstance(data, list) else data if isinstance(data, dict) else ():
        yield data, key
        yield from places(data[key])


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_no_damage_to_a_scenario_gives_a_traceback(name):
    clean = json.dumps(written(name))

    @given(st.integers(0, 10**6), st.sampled_from([None, "", "x", "-1", "0", "99999", [], {}, ["x"], {"x": "1"}]))
    def damage(place, value):
        data = json.loads(clean)
        found = list(places(data))
        holder, key = found[place % len(found)]
        holder[key] = value
        try:
            scenario = from_data(data)
        except BadInput as refusal:
            assert refusal.faults
        else:
            assert scenario.start(1).units

    damage()
