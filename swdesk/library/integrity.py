"""Testing a whole library: the file, its links, and every record in it."""

from collections.abc import Iterator

from swdesk.core.campaign import Document
from swdesk.core.errors import UserError
from swdesk.library.library import Library
from swdesk.store.backups import connected, require_sound


def find_faults(library: Library) -> list[str]:
    """Raises DamagedLibraryError if the file itself is damaged."""
    return list(dict.fromkeys(_faults(library)))


def _faults(library: Library) -> Iterator[str]:
    with connected(library.path) as connection:
        require_sound(connection, library.path)
        for table, _row, target, _key in connection.execute("PRAGMA foreign_key_check"):
            yield f"A {table.replace('_', ' ')} refers to a {target} that is not there."
    for campaign_id in library.index.campaign_ids():
        try:
            library.rules(campaign_id)
            for listing in library.index.documents(campaign_id):
                library.document(listing.id, Document)
        except UserError as error:
            yield str(error)
    for sheet in (*library.index.sheets(), *library.index.sheets(binned=True)):
        try:
            library.view(sheet.id).as_json()
        except UserError as error:
            yield str(error)
        except ValueError as error:
            yield f"“{sheet.name}” cannot be worked out: {str(error).splitlines()[0]}"
        library.release(sheet.id)
