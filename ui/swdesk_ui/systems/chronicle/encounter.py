"""Chronicle's buttons on the encounter screen."""

from functools import partial

from swdesk.systems.chronicle.calculators import hit
from swdesk_ui.table.actions import RowAction, ask_calculator

ACTIONS = (RowAction("Take a hit…", "target", partial(ask_calculator, calculator=hit.calculator), key="T"),)
