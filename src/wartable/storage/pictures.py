"""Pictures: checking them, and keeping them in the data folder under names made from their content."""

import hashlib
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

from PIL import Image, ImageOps

from wartable.core.contract.registry import ruleset_named
from wartable.core.faults import BadInput
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.paths import child
from wartable.core.scenario.spec import PICTURE
from wartable.core.words import listed
from wartable.storage.database import plain_trouble
from wartable.storage.disk import write_whole

MOST_BYTES = 100 * 1024 * 1024
MOST_PIXELS = 150_000_000
MOST_DECODED = 16_000_000  # pixels: to look for damage in a larger JPEG or WEBP would take too much memory
PORTRAIT_PIXELS = 512  # each way
TOO_LARGE = "A picture is at most 100 MB."
TOO_MANY_PIXELS = "A picture has at most 150 million pixels. Export it with fewer pixels a square."
DAMAGED = "This picture is damaged, or is not a PNG, JPEG or WEBP."
MEDIA_TYPES = {".png": "image/png", ".jpg": "image/jpeg", ".webp": "image/webp"}
_SUFFIXES = {"PNG": ".png", "JPEG": ".jpg", "MPO": ".jpg", "WEBP": ".webp"}  # MPO is a phone's JPEG
_NAME = re.compile(r"[0-9a-f]{24}\.(png|jpg|webp)")
_ORIENTATION, _ON_ITS_SIDE = 0x0112, (5, 6, 7, 8)


@dataclass(frozen=True)
class Picture:
    name: str
    content: bytes
    width: int
    height: int


def read_picture(raw: bytes) -> Picture:
    if len(raw) > MOST_BYTES:
        raise BadInput(TOO_LARGE)
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(BytesIO(raw), formats=("PNG", "JPEG", "WEBP")) as image,
        ):
            width, height = image.size
            if width * height > MOST_PIXELS:
                raise Image.DecompressionBombError
            if image.format == "PNG":
                image.verify()
            else:
                if image.getexif().get(_ORIENTATION) in _ON_ITS_SIDE:
                    width, height = height, width
                if width * height <= MOST_DECODED:
                    image.draft(None, (1, 1))  # a JPEG is read to its end, but small
                    image.load()
    except Image.DecompressionBombError:
        raise BadInput(TOO_MANY_PIXELS) from None
    except (OSError, SyntaxError, ValueError, EOFError):
        raise BadInput(DAMAGED) from None
    return Picture(hashlib.sha256(raw).hexdigest()[:24] + _SUFFIXES[str(image.format)], raw, width, height)


def as_portrait(content: bytes) -> Picture:
    """A small square of a picture, from near its top, where a face is. Twenty phones can fetch that."""
    try:
        with Image.open(BytesIO(content)) as image:
            image.thumbnail((4 * PORTRAIT_PIXELS, 4 * PORTRAIT_PIXELS))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except OSError:
        raise BadInput(DAMAGED) from None
    square = ImageOps.fit(upright, (PORTRAIT_PIXELS, PORTRAIT_PIXELS), centering=(0.5, 0.25))
    square.save(small := BytesIO(), "WEBP", quality=88)
    return read_picture(small.getvalue())


def _portraits(part: Any) -> Iterator[tuple[str, str]]:
    if isinstance(part, dict) and (picture := part.get(PICTURE)):
        yield str(part.get("name")), str(picture)
    if isinstance(part, dict | list):
        for inner in part.values() if isinstance(part, dict) else part:
            yield from _portraits(inner)


def portraits_in(part: Any) -> dict[str, str]:
    """The picture of each unit and character in a part of a scenario, by its name. The outermost comes first."""
    return dict(_portraits(part))


def picture_name(scenario: dict[str, Any]) -> str:
    """The battlefield's. Empty if it has none."""
    ground = ruleset_named(str(child(scenario, "ruleset"))).muster.ground
    return str(child(scenario, ground.picture_key if isinstance(ground, SquareMap) else PICTURE) or "")


class Pictures:
    def __init__(self, folder: Path) -> None:
        self.folder = folder / "pictures"

    def add(self, picture: Picture) -> None:
        """A picture is there only once it is whole."""
        with plain_trouble():
            write_whole(self.folder / picture.name, picture.content)

    def add_those_readable(self, contents: Iterable[bytes | None]) -> None:
        """For the pictures of a battle or a war, which is worth more than they are."""
        for content in contents:
            with suppress(BadInput):
                self.add(read_picture(content or b""))

    def path(self, name: str) -> Path | None:
        return self.folder / name if _NAME.fullmatch(name) and (self.folder / name).is_file() else None

    def of(self, scenario: dict[str, Any]) -> dict[str, bytes]:
        """All of its pictures that are here."""
        names = [picture_name(scenario), *(name for _, name in _portraits(child(scenario, "sides")))]
        return {name: path.read_bytes() for name in names if (path := self.path(name))}

    def files_of(self, unit: dict[str, Any]) -> dict[str, Path]:
        """Those of a unit and its characters, by their names."""
        return {who: path for who, name in portraits_in(unit).items() if (path := self.path(name))}

    def missing_from(self, scenario: dict[str, Any]) -> list[str]:
        """What to tell the GM if the scenario names a picture that is not here."""
        notes = []
        if (name := picture_name(scenario)) and not self.path(name):
            notes.append(
                f"A scenario file does not hold its map picture, and '{name[:80]}' is not at this table. "
                "Add the picture in the builder, or remove it."
            )
        if unseen := [who for who, name in _portraits(child(scenario, "sides")) if not self.path(name)]:
            notes.append(
                f"A scenario file does not hold its pictures, and this table has none for {listed(unseen)}. "
                "Add them in the builder, or remove them."
            )
        return notes
