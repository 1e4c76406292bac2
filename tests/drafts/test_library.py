import sqlite3
from contextlib import closing

import pytest

from wartable.core.faults import BadInput
from wartable.drafts import library as limits
from wartable.drafts.library import Library, NoSuchDraft
from wartable.storage.database import Unreadable


@pytest.fixture
def library(tmp_path):
    return Library(tmp_path)


def rename(library, draft, name, words="typing"):
    with library.change(draft) as changing:
        changing.data["name"] = name
        changing.typed(words, field=words)


def test_drafts_are_on_the_disk_with_the_last_changed_first(library, tmp_path):
    first, second = library.add({"name": "Ford"}), library.add({"name": "Pass"})
    rename(library, first, "Föhr'); DROP TABLE drafts; --")
    kept = [(draft.id, draft.data["name"]) for draft in Library(tmp_path).drafts()]
    assert kept == [(first, "Föhr'); DROP TABLE drafts; --"), (second, "Pass")]


def test_a_run_of_typing_is_undone_as_one(library):
    draft = library.add({"name": "Ford"})
    for name in ("P", "Pa", "Pass"):
        rename(library, draft, name)
    rename(library, draft, "Gate", "something else")
    for name in ("Pass", "Ford"):
        library.undo(draft)
        assert library.get(draft) == {"name": name}
    with pytest.raises(BadInput, match="nothing to undo"):
        library.undo(draft)


def test_only_so_many_changes_are_kept_to_undo(library, monkeypatch):
    monkeypatch.setattr(limits, "MOST_UNDO", 2)
    draft = library.add({"name": ""})
    for name in "ABC":
        rename(library, draft, name, name)
    library.undo(draft)
    library.undo(draft)
    assert (library.get(draft), library.read(draft).last_change) == ({"name": "A"}, "")


def test_a_change_that_is_refused_leaves_the_draft(library):
    draft = library.add({"name": "Ford"})
    with pytest.raises(BadInput, match="5 MB"):
        rename(library, draft, "x" * 5_300_000)
    assert (library.get(draft), library.read(draft).last_change) == ({"name": "Ford"}, "")


def test_deleting_takes_one_draft(library):
    first, second = library.add({}), library.add({})
    library.delete(first)
    assert [draft.id for draft in library.drafts()] == [second]
    with pytest.raises(NoSuchDraft):
        library.read(first)


def test_a_damaged_library_is_named_and_left_alone(library):
    library.path.write_bytes(b"not a database, " * 100)
    with pytest.raises(Unreadable, match=r"library\.sqlite"):
        library.add({})
    assert library.path.read_bytes() == b"not a database, " * 100


def test_a_newer_library_is_refused_with_both_formats(library):
    with closing(sqlite3.connect(library.path)) as connection:
        connection.execute("PRAGMA user_version = 7")
    with pytest.raises(Unreadable, match=r"format 7.*format 1"):
        library.drafts()


def test_typing_in_another_field_of_the_same_name_is_undone_by_itself(library):
    draft = library.add({"first": "A", "second": "B"})
    for field in ("first", "second"):
        with library.change(draft) as changing:
            changing.data[field] = "C"
            changing.typed("the change to Name", field)
    library.undo(draft)
    assert library.get(draft) == {"first": "C", "second": "B"}


def test_a_library_that_has_been_emptied_is_not_started_afresh(library):
    library.add({})
    library.path.write_bytes(b"")
    with pytest.raises(Unreadable, match="emptied"):
        library.drafts()
    assert library.path.read_bytes() == b""
