"""Run by `test_full_disk.py`, with the library on a file system that is small enough to fill."""

import errno
import os
from contextlib import contextmanager
from pathlib import Path

import pytest
from PySide6.QtWidgets import QApplication

from swdesk.library import Library
from swdesk.library.integrity import find_faults

RYN = "sample-d6-ryn"
STORY = "A long evening. " * 2000


@pytest.fixture
def library_file(monkeypatch, request):
    path = Path(os.environ["SMALL_DISK"]) / request.node.name / "library.db"
    monkeypatch.setenv("SWDESK_LIBRARY", str(path))
    return path


@contextmanager
def disk_full(folder):
    ballast = folder / "ballast"
    with ballast.open("wb", buffering=0) as file, pytest.raises(OSError, match=os.strerror(errno.ENOSPC)):
        while True:
            file.write(bytes(4096))
    try:
        yield
    finally:
        ballast.unlink()


def test_edits_stay_on_screen_and_are_saved_once_there_is_room(demo, library_file):
    demo.open("Ryn Calloway", "Notes")
    with disk_full(library_file.parent):
        QApplication.clipboard().setText(STORY)
        demo.focus("Notes")
        demo.press("Ctrl+A")
        demo.press("Ctrl+V")
        assert f"Not saved yet. The disk that holds {library_file} is full." in demo.text()
        demo.page("Skills")
        assert demo.find("Dexterity").text() == "3D+1"
        demo.type("Strength", "4D")
        demo.open("Gorrwakka")
        assert demo.find("Name").text() == "Gorrwakka"
        demo.open("Ryn Calloway")
        assert demo.find("Strength").text() == "4D"
        demo.press("Ctrl+Q")
        assert "If you quit now, they are lost" in demo.text()
        demo.click("Cancel")
    demo.window.do_chores()
    assert "Not saved" not in demo.text()
    with Library() as reopened:
        assert (reopened.sheet(RYN).notes, str(reopened.view(RYN).built("strength"))) == (STORY, "4D")
        assert find_faults(reopened) == []


def test_a_backup_or_a_pdf_that_does_not_fit_says_so_and_spoils_no_file(sample_library, swdesk, library_file):
    folder = library_file.parent
    swdesk("backup")
    (folder / "old.pdf").write_text("Last week's sheets")
    before = sorted(folder.rglob("*"))
    with disk_full(folder):
        backup, pdf = swdesk("backup"), swdesk("pdf", RYN, "-o", folder / "old.pdf")
    assert (backup.status, pdf.status) == (1, 1)
    assert "is full" in backup.err
    assert os.strerror(errno.ENOSPC) in pdf.err
    assert (sorted(folder.rglob("*")), (folder / "old.pdf").read_text()) == (before, "Last week's sheets")


def test_starting_on_a_full_disk_is_not_taken_for_damage(swdesk, library_file):
    swdesk("demo")
    with disk_full(library_file.parent):
        refused = swdesk("list")
    assert (refused.status, "is full" in refused.err) == (1, True)
    assert swdesk("check").status == 0


def test_a_restore_that_does_not_fit_leaves_the_library_as_it_was(sample_library, swdesk, library_file):
    backup = swdesk("backup").out.strip()
    sample_library.edit("Note", RYN, lambda sheet: sheet.evolve(notes="Since the backup"))
    with disk_full(library_file.parent):
        assert "is full" in swdesk("restore", backup).err
    with Library() as reopened:
        assert reopened.sheet(RYN).notes == "Since the backup"
