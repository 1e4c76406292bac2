"""The invitation to each battle and war. It is kept beside the saves, and not in one, so that no export has it."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from wartable.storage.database import plain_trouble
from wartable.storage.disk import delete_file, write_whole


class Invitation(BaseModel):
    of_a_war: bool = False
    secret: str = ""  # empty until one is made, and once it is withdrawn
    offered: list[str] | None = None  # the keys of the seats; None until the GM has seen them
    players: dict[int, str] = {}  # by the number of their ticket
    went_on_to: str = ""  # the war that began with this battle, and took its invitation and its players

    def renew(self) -> None:
        self.secret = secrets.token_urlsafe(16)


class Invitations:
    def __init__(self, folder: Path) -> None:
        self._folder = folder / "invitations"
        self._lock = threading.RLock()
        self._by_save: dict[str, Invitation] = {}
        for file in self._folder.glob("[!.]*"):
            with suppress(OSError, ValidationError):  # a damaged one admits nobody, and the GM makes another
                self._by_save[file.name] = Invitation.model_validate_json(file.read_bytes())

    def of(self, save: str) -> Invitation:
        return self._by_save.get(save) or Invitation()

    def save_behind(self, secret: str) -> str | None:
        """The battle or the war that an invitation is to."""
        for save, invitation in list(self._by_save.items()):
            if invitation.secret and secrets.compare_digest(invitation.secret.encode(), secret.encode()):
                return save
        return None

    @contextmanager
    def change(self, save: str) -> Iterator[Invitation]:
        with self._lock:
            changed = self.of(save).model_copy(deep=True)
            yield changed
            with plain_trouble():
                write_whole(self._folder / save, changed.model_dump_json().encode(), secret=True)
            self._by_save[save] = changed

    def delete(self, save: str) -> None:
        with self._lock, plain_trouble():
            if self._by_save.pop(save, None):
                delete_file(self._folder / save)
