"""Copies of the library file, in a folder beside it, thinned with age."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from swdesk.core.files import unused_path
from swdesk.store.errors import DamagedLibraryError, WriteError, translate

BY_HAND = "by-hand"
_STAMP = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-([a-z-]+?)(?:-\d+)?\.db")
_NEWEST_KEPT = 5
# Up to each age, the newest backup of each such period is kept.
_PERIODS = ((timedelta(days=14), "%Y %j"), (timedelta(weeks=10), "%G week %V"), (timedelta.max, "%Y month %m"))


@dataclass(frozen=True)
class Backup:
    path: Path
    made: datetime
    reason: str


def backups_folder(library_file: Path) -> Path:
    return library_file.with_name(f"{library_file.stem}-backups")


def list_backups(library_file: Path) -> list[Backup]:
    """Newest first."""
    named = ((path, _NAME.fullmatch(path.name)) for path in backups_folder(library_file).glob("*.db"))
    found = [Backup(path, datetime.strptime(name[1], _STAMP), name[2]) for path, name in named if name]
    return sorted(found, key=lambda backup: (backup.made, backup.path.stat().st_mtime_ns), reverse=True)


def back_up(library_file: Path, reason: str) -> Path:
    """Make a checked copy. A damaged library is not copied, so it never pushes a good backup out."""
    now = datetime.now()
    target = unused_path(backups_folder(library_file) / f"{now:{_STAMP}}-{reason}.db")
    partial = target.with_suffix(".part")
    try:
        target.parent.mkdir(exist_ok=True)
        try:
            copy_database(library_file, partial)
            with connected(partial, blame=library_file) as copy:
                # One self-contained file, which can be carried off on a stick.
                copy.execute("PRAGMA journal_mode = DELETE")
                require_sound(copy, library_file)
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
        for backup in surplus(list_backups(library_file), now):
            backup.path.unlink(missing_ok=True)
    except OSError as error:
        raise WriteError(f"A backup cannot be written in {target.parent}: {error.strerror}.") from None
    return target


def surplus(newest_first: Sequence[Backup], now: datetime) -> list[Backup]:
    """What thinning removes. A backup made by hand is never removed."""
    automatic = [backup for backup in newest_first if backup.reason != BY_HAND]
    newest_of_period: dict[str, Backup] = {}
    for backup in automatic:
        period = next(pattern for age, pattern in _PERIODS if now - backup.made <= age)
        newest_of_period.setdefault(backup.made.strftime(period), backup)
    return [backup for backup in automatic[_NEWEST_KEPT:] if backup not in newest_of_period.values()]


def copy_database(source: Path, target: Path) -> None:
    """Through SQLite, so that the copy is whole even while either file is in use."""
    with connected(source) as original, connected(target, blame=source) as copy:
        original.backup(copy)


def require_sound(connection: sqlite3.Connection, path: Path) -> None:
    verdict = connection.execute("PRAGMA integrity_check(1)").fetchone()[0]
    if verdict != "ok":
        raise DamagedLibraryError(f"{path} is damaged ({verdict.splitlines()[-1]}). It was not changed.")


@contextmanager
def connected(path: Path, blame: Path | None = None) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            yield connection
    except sqlite3.Error as error:
        raise translate(error, blame or path) from None
