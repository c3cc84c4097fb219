"""Microlite20's buttons on the encounter screen."""

from functools import partial

from swdesk.systems.m20.calculators import hit_points, ion_hit
from swdesk_ui.table.actions import RowAction, ask_calculator

ACTIONS = (
    RowAction("Damage or heal…", "target", partial(ask_calculator, calculator=hit_points.calculator), key="D"),
    RowAction("Ion hit…", "droid", partial(ask_calculator, calculator=ion_hit.calculator), key="I"),
)
