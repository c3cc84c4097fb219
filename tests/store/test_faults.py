"""Each fault is caused for real."""

import sqlite3
from contextlib import closing

import pytest

from swdesk.library import Library
from swdesk.library.history import recover
from swdesk.store.errors import WriteError
from tests.store.kills import edits_lost_in_kills
from tests.support import bound_by_permissions, damage_file, fill_the_disk, run_sql

RYN = "sample-d6-ryn"


def test_a_kill_during_writes_loses_no_acknowledged_edit(library_file):
    assert edits_lost_in_kills(library_file, kills=4) == 0


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_text("My shopping list\n" * 50), "damaged or is not a swdesk library"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: run_sql(path, "UPDATE alembic_version SET version_num = '9999'"), "newer swdesk"),
        (lambda path: run_sql(path, "PRAGMA application_id = 7"), "another program's database"),
    ],
)
@pytest.mark.parametrize("command", ["list", "demo", "check", "backup"])
def test_a_library_that_cannot_be_opened_is_refused_untouched(swdesk, library_file, spoil, cause, command):
    Library().close()
    spoil(library_file)
    before = library_file.read_bytes()
    ran = swdesk(command)
    assert (ran.status, ran.out) == (1, "")
    assert cause in ran.err
    assert library_file.read_bytes() == before


def test_check_finds_a_damaged_page_and_restore_keeps_the_damaged_file(swdesk, library_file):
    swdesk("demo")
    sheets, backup = swdesk("list", "--json").json, swdesk("backup").out.strip()
    assert swdesk("check").status == 0
    damage_file(library_file)
    damaged = library_file.read_bytes()
    assert "damaged" in swdesk("check").err
    assert swdesk("backup").status == 1
    assert swdesk("restore", backup).status == 0
    assert swdesk("list", "--json").json == sheets
    assert [kept.read_bytes() for kept in library_file.parent.glob("library-damaged-*.db")] == [damaged]


@pytest.mark.parametrize("body", ["{not json", "[]", '{"system": "d6", "kind": "character", "build": 7}'])
def test_one_damaged_sheet_stops_no_other_and_can_be_recovered(swdesk, library_file, body):
    swdesk("demo")
    with Library() as library:
        library.edit("Note", RYN, lambda sheet: sheet.evolve(notes="Later"))
    run_sql(library_file, "UPDATE sheet SET body = ? WHERE id = ?", body, RYN)
    assert swdesk("show", "Second Wind").status == 0
    assert "“Ryn Calloway” cannot be read" in swdesk("check").err
    with Library() as library:
        assert RYN not in library.view("sample-d6-second-wind").crew
        recover(library, RYN)
        assert body in library.sheet(RYN).gm_notes
        assert str(library.view(RYN).built("space transports")) == "5D+2"
    assert swdesk("check").status == 0


def test_a_full_disk_says_so_and_the_same_edit_works_once_there_is_room(sample_library):
    def edit():
        sample_library.edit("Note", RYN, lambda sheet: sheet.evolve(notes="x" * 200_000))

    with fill_the_disk(sample_library), pytest.raises(WriteError, match="is full"):
        edit()
    edit()
    assert len(sample_library.sheet(RYN).notes) == 200_000


def test_a_read_only_folder_says_so(open_folder):
    Library().close()
    open_folder.chmod(0o555)
    with bound_by_permissions(open_folder), pytest.raises(WriteError, match=f"{open_folder} is read-only"):
        Library()


def test_what_sqlite_left_read_only_beside_the_library_is_named(open_folder, swdesk):
    swdesk("demo")
    (open_folder / "library.db").chmod(0o444)
    with bound_by_permissions(open_folder):
        Library().close()
        (open_folder / "library.db").chmod(0o644)
        with Library() as library, pytest.raises(WriteError, match=r"library\.db-shm (is|are) read-only"):
            library.edit("Note", RYN, lambda sheet: sheet.evolve(notes="x"))


def test_a_library_that_another_program_holds_says_so(sample_library):
    sample_library.database.pragma("busy_timeout = 0")
    with closing(sqlite3.connect(sample_library.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(WriteError, match="Another program is holding"):
            sample_library.edit("Note", RYN, lambda sheet: sheet.evolve(notes="x"))
