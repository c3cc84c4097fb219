"""Looking inside a backup, and bringing it back."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from swdesk.core.errors import UserError
from swdesk.core.files import unused_path
from swdesk.store.backups import Backup, back_up, connected, copy_database, list_backups, require_sound
from swdesk.store.database import Database
from swdesk.store.errors import DamagedLibraryError, WriteError
from swdesk.store.schema import open_database, schema_version


@contextmanager
def working_copy(backup: Path) -> Iterator[Path]:
    """A checked and migrated copy to read from, so that the backup itself is never written."""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder) / "backup.db"
        try:
            shutil.copyfile(backup, copy)
            # A library that was in use or was killed has its latest edits in a second file.
            if (log := Path(f"{backup}-wal")).exists():
                shutil.copyfile(log, f"{copy}-wal")
        except OSError as error:
            raise UserError(f"Cannot read {backup}: {error.strerror}.") from None
        try:
            with connected(copy) as connection:
                require_sound(connection, copy)
            with closing(Database(copy)) as database:
                if schema_version(database) is None:
                    raise UserError(f"{backup} is empty.")
            open_database(copy).close()
        except UserError as error:
            raise UserError(str(error).replace(str(copy), str(backup))) from None
        yield copy


def newest_good_backup(library_file: Path) -> Backup | None:
    for backup in list_backups(library_file):
        with suppress(UserError), working_copy(backup.path):
            return backup
    return None


def restore(library_file: Path, backup: Path) -> Path:
    """Replace the library's contents. Returns where the library as it was has been kept."""
    with working_copy(backup) as source:
        try:
            open_database(library_file).close()
            kept = back_up(library_file, "before-restore")
        except DamagedLibraryError:
            kept = set_aside(library_file)
        copy_database(source, library_file)
    return kept


def set_aside(library_file: Path) -> Path:
    """Rename a damaged library, with its log, so that nothing in it is lost."""
    kept = unused_path(library_file.with_stem(f"{library_file.stem}-damaged-{datetime.now():%Y-%m-%d-%H%M%S}"))
    try:
        for suffix in ("-wal", "-shm", ""):
            if (part := Path(f"{library_file}{suffix}")).exists():
                part.rename(f"{kept}{suffix}")
    except OSError as error:
        raise WriteError(f"{library_file} cannot be set aside: {error.strerror}.") from None
    return kept
