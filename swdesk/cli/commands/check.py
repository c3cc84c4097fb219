"""Test the library and every sheet in it."""

import sys
from argparse import ArgumentParser, Namespace

from swdesk.core.text import counted
from swdesk.library import Library
from swdesk.library.integrity import find_faults


def configure(_parser: ArgumentParser) -> None:
    """This command takes no arguments."""


def run(_arguments: Namespace) -> int:
    with Library() as library:
        faults = find_faults(library)
        if not faults:
            print(f"{library.path} is sound: {counted(len(library.index.sheets()), 'sheet')}.")
    for fault in faults:
        print(f"swdesk: {fault}", file=sys.stderr)
    return 1 if faults else 0
