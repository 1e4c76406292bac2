"""What a draft remembers besides its scenario, so that a change that is taken back loses nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel

from wartable.files.drafts.paths import parsed, value_at


class Aside(BaseModel):
    """Each entry is under the dotted path of its record."""

    names: dict[str, str] = {}  # what it is still known as, while its own name is empty or another's
    keys: dict[str, dict[int, dict[str, Any]]] = {}  # what it had in each group of its form that no longer applies

    @contextmanager
    def kept_true(self, data: dict[str, Any]) -> Iterator[None]:
        """Forgets each record that leaves its path meanwhile, so that another does not inherit from it."""
        records = {path: value_at(data, parsed(path)) for path in (*self.names, *self.keys)}
        yield
        for path, record in records.items():
            if value_at(data, parsed(path)) is not record:
                self.names.pop(path, None)
                self.keys.pop(path, None)
