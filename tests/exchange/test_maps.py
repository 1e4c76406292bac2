import struct
import tracemalloc
import zlib

import pytest
from PIL import Image

from tests.exchange.samples import imported, picture, refusal, universal_vtt
from wartable import BadInput
from wartable.exchange.imports import add_to
from wartable.storage.pictures import Pictures, read_picture


def claiming(width, height):
    """A small PNG whose header gives another size."""
    header = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + header + struct.pack(">I", zlib.crc32(header)) + picture()[33:]


def said(result):
    return " ".join(fault.message for fault in result.faults)


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", ".png"), ("JPEG", ".jpg"), ("WEBP", ".webp")])
def test_a_universal_vtt_file_gives_the_picture_and_the_grid(kind, suffix):
    result = imported(b"\xef\xbb\xbf" + universal_vtt(30, 20, picture(kind=kind)), "old_ford.dd2vtt")
    assert (result.draft["ruleset"], result.draft["name"]) == ("warfare4e", "Old ford")
    assert result.draft["map"] == ["." * 30] * 20
    assert result.picture.content == picture(kind=kind)
    assert result.draft["picture"] == result.picture.name and result.picture.name.endswith(suffix)
    assert "walls, doors and lights are not used" in said(result)


def test_a_map_without_its_picture_gives_the_grid():
    result = imported(universal_vtt(200, 200), "renamed.json")
    assert (len(result.draft["map"]), result.picture) == (200, None)
    assert "holds no picture" in said(result)


@pytest.mark.parametrize(
    ("file", "squares"), [("ford 30x20.png", (30, 20)), ("ford.png", (24, 16)), ("ford 10x10.png", (24, 16))]
)
def test_a_plain_picture_takes_its_squares_from_its_name_if_they_fit(file, squares):
    result = imported(picture(), file)
    assert (len(result.draft["map"][0]), len(result.draft["map"])) == squares
    assert ("does not tell its squares" in said(result)) == (squares == (24, 16))


def test_a_photograph_on_its_side_is_measured_as_it_is_shown():
    exif = Image.Exif()
    exif[0x0112] = 6
    turned = read_picture(picture(kind="JPEG", exif=exif))
    assert (turned.width, turned.height) == (80, 120)


def test_a_map_keeps_the_terrain_and_says_what_it_replaces():
    draft = imported(picture(), "ford 3x2.png").draft | {"map": ["T.#", "~~,"]}
    assert "takes the place of" in said(add_to(draft, picture(kind="WEBP"), "new.webp"))
    assert draft["map"] == ["T.#", "~~,"]
    assert "was 3 × 2, and is now 2 × 3" in said(add_to(draft, universal_vtt(2, 3), "tall.uvtt"))
    assert draft["map"] == ["T.", "~~", ".."]


def test_only_a_battle_on_a_grid_takes_a_map():
    assert "foray5e is not fought on a grid" in refusal(picture(), "ford.png", "foray5e")


@pytest.mark.parametrize(
    ("raw", "file", "cause"),
    [
        (universal_vtt()[:-30], "a.dd2vtt", "damaged"),
        (b'{"image": ""}', "a.uvtt", "'resolution' is missing"),
        (universal_vtt(0, 5), "a.uvtt", "'resolution.map_size.x'"),
        (universal_vtt(image=b"<svg/>"), "a.uvtt", "not a PNG, JPEG or WEBP"),
        (universal_vtt(image=b"x").replace(b"eA==", b"e"), "a.uvtt", "picture inside this map is damaged"),
        (picture()[:-40], "a.png", "damaged"),
        (picture(kind="JPEG")[:-40], "a.jpg", "damaged"),
        (picture(kind="WEBP")[:-40], "a.webp", "damaged"),
        (b"<svg><script/></svg>", "a.svg", "not a PNG, JPEG or WEBP"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_map_is_refused(raw, file, cause):
    assert cause in refusal(raw, file)


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: universal_vtt(201, 20), "200 × 200 squares"),
        (lambda: universal_vtt(1e300, 20), "200 × 200 squares"),
        (lambda: picture().ljust(100 * 2**20 + 1), "at most 100 MB"),
        (lambda: claiming(13_000, 13_000), "150 million pixels"),
        (lambda: claiming(100_000, 100_000), "150 million pixels"),
        (lambda: universal_vtt(lights=[0] * 10**6), "1,000,000 values"),
    ],
    ids=["squares", "absurd", "bytes", "pixels", "bomb", "values"],
)
def test_limits_are_refused_in_little_memory(make, limit):
    raw = make()
    imported(universal_vtt(), "a.uvtt")  # the ruleset is loaded outside the count
    tracemalloc.start()
    try:
        assert limit in refusal(raw, "a.uvtt")
        assert tracemalloc.get_traced_memory()[1] < 5 * 2**20
    finally:
        tracemalloc.stop()


def test_only_a_kept_picture_has_a_path(tmp_path):
    pictures, kept = Pictures(tmp_path), read_picture(picture())
    assert pictures.missing_from({"ruleset": "warfare4e", "picture": kept.name})
    pictures.add(kept)
    (tmp_path / "key").write_text("secret")
    assert pictures.of({"ruleset": "warfare4e", "picture": kept.name}) == {kept.name: picture()}
    assert pictures.of({"ruleset": "warfare4e", "picture": "../key"}) == {}
    with pytest.raises(BadInput):
        read_picture(b"")
