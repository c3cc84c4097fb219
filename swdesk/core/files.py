"""Writing a user's file so that a failure leaves the old one whole."""

import os
from itertools import count
from pathlib import Path

from swdesk.core.errors import UserError
from swdesk.core.model import new_id


def write_whole(target: Path, data: bytes) -> None:
    partial = target.parent / f".swdesk-{new_id()}.part"
    try:
        try:
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        finally:
            partial.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {target}: {error.strerror}.") from None


def file_stem(name: str) -> str:
    """A sheet's name as a file name that is legal everywhere and stays in its folder."""
    safe = "".join(" " if letter in '<>:"/\\|?*' or not letter.isprintable() else letter for letter in name)
    return " ".join(safe.split())[:60].strip(". ") or "sheet"


def unused_path(path: Path, before_number: str = "-") -> Path:
    """The path, or else the first like it with a number that is free."""
    numbered = (path.with_stem(f"{path.stem}{before_number}{number}") for number in count(2))
    return next(each for each in numbered if not each.exists()) if path.exists() else path
