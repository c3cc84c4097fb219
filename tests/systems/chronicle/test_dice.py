from itertools import product
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swdesk.core.errors import UserError
from swdesk.core.rolls import RollRequest
from swdesk.systems.chronicle.dice import Pool, Verdict
from swdesk.systems.chronicle.odds import odds_of
from swdesk.systems.chronicle.roller import ROLLER, Choices
from tests.support import Scripted, sample_sheet, view_with


def test_the_best_dice_are_kept_and_a_penalty_drops_the_lowest_of_those():
    assert Pool(3, 2).throw(Scripted(1, 6, 3, 5, 2)).total == 14
    assert Pool(3, 2, 1, -2).throw(Scripted(1, 6, 3, 5, 2)).total == 9


@given(st.integers(1, 10), st.integers(0, 10), st.integers(0, 12), st.integers(-20, 20))
def test_a_pool_reads_back_as_it_is_written(dice, bonus, penalty, modifier):
    pool = Pool(dice, bonus, penalty, modifier).capped()
    assert Pool.parse(str(pool)) == pool


def test_a_pool_is_read_as_people_type_it_with_no_more_bonus_dice_than_the_rank():
    assert Pool.parse(" 2d6 + 5b - 1d + 1") == Pool(2, 2, 1, 1)


@pytest.mark.parametrize("text", ["", "4", "0D", "21D", "d20", "3D+", "4D-1B"])
def test_anything_else_is_refused(text):
    with pytest.raises(UserError, match="test"):
        Pool.parse(text)


@pytest.mark.parametrize(
    ("margin", "degrees", "critical"),
    [
        (-5, 0, True),
        (-4, 0, False),
        (-1, 0, False),
        (0, 1, False),
        (4, 1, False),
        (5, 2, False),
        (14, 3, False),
        (15, 4, False),
        (40, 4, False),
    ],
)
def test_degrees_of_success(margin, degrees, critical):
    verdict = Verdict(9 + margin, 9)
    assert (verdict.degrees, verdict.critical) == (degrees, critical)


@pytest.mark.parametrize("pool", [Pool(1), Pool(3, 2), Pool(3, 1, 1, 2), Pool(2, 0, 0, -5), Pool(2, 1, 3, 1)], ids=str)
def test_the_odds_are_those_of_every_possible_throw(pool):
    totals = [pool.showing(faces).total for faces in product(range(1, 7), repeat=pool.rolled)]
    for difficulty in range(21):
        reached = sum(total >= difficulty for total in totals) / len(totals)
        assert odds_of(pool).chance(difficulty) == pytest.approx(reached)


def test_virtue_and_vice_each_add_a_die_once_a_scene_and_a_kept_die_is_spent():
    sheet = sample_sheet("sample-chronicle-jessa").playing(held_dice=1)

    def request():
        view = view_with(sheet)
        return RollRequest(view.test("will"), view.rules, view)

    record = ROLLER.roll(request(), Choices(difficulty=9), Random(), (1, 3))
    assert record.verdict == "Critical failure"
    for label, face, total in (("Virtue +1D", 5, 9), ("Vice +1D", 2, 11), ("Kept die +1B", 6, 16)):
        offer = ROLLER.offers(request(), record)[0]
        sheet, record = offer.take(Scripted(face), ())
        assert (offer.label, record.total) == (label, total)
    assert (record.dice, record.verdict) == ("4D+1B", "2 degrees of success")
    assert ROLLER.offers(request(), record) == ()


def test_a_roll_in_the_panel_follows_its_sheet():
    view = view_with(sample_sheet("sample-chronicle-jessa"))
    wounded = view_with(view.sheet.playing(wounds=1))
    rolls = view.test("agility", "Dodge"), view.attack(view.main_weapon), view.language_test(view.build.languages[0])
    refreshed = [ROLLER.refreshed(RollRequest(each, view.rules, view), wounded) for each in rolls]
    assert [str(each.value) for each in refreshed] == ["4D+1B−1D", "4D+1B−1D", "2D−1D"]
