from itertools import product
from random import Random

import pytest

from swdesk.core.errors import UserError
from swdesk.core.paths import set_path
from swdesk.core.rolls import RollRequest
from swdesk.systems.m20.calculators import hit_points, ion_hit
from swdesk.systems.m20.dice import Dice
from swdesk.systems.m20.odds import odds_of
from swdesk.systems.m20.roller import ROLLER, Choices
from tests.support import Scripted, calculate, sample_sheet, view_with


@pytest.mark.parametrize(("text", "tidy"), [("1D20 + 5", "d20+5"), (" 2d6–1", "2d6−1"), ("3 d8", "3d8")])
def test_dice_are_read_as_people_type_them(text, tidy):
    assert str(Dice.parse(text)) == tidy


@pytest.mark.parametrize("text", ["", "4D", "d1", "0d6", "999d6", "2d6+", "2d6+1d4"])
def test_anything_else_is_refused(text):
    with pytest.raises(UserError, match="roll"):
        Dice.parse(text)


@pytest.mark.parametrize("dice", [Dice(1, 20, 4), Dice(1, 20, -2, rerolls=1), Dice(2, 4, 1, rerolls=2), Dice(3, 6)])
def test_the_odds_are_those_of_every_possible_throw(dice):
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count * (dice.rerolls + 1)))
    for dc in (-5, 4, 8, 15, 30):
        made = sum(dice.throw(Scripted(*faces), dc)[-1].total >= dc for faces in throws)
        assert odds_of(dice).chance(dc) == pytest.approx(made / len(throws))


def test_a_double_affinity_offers_two_rerolls_of_a_failure_and_none_of_a_success():
    view = view_with(sample_sheet("sample-m20-cinder"))
    request = RollRequest(view.check("knowledge", "dex"), view.rules, view)
    record = ROLLER.roll(request, Choices(difficulty=25), Scripted(3), ())
    assert (record.total, record.verdict) == (12, "Failure by 13")
    for face in (4, 5):
        (offer,) = ROLLER.offers(request, record)
        _sheet, record = offer.take(Scripted(face), ())
    assert [(face.value, face.dropped) for face in record.faces] == [(3, True), (4, True), (5, False)]
    assert ROLLER.offers(request, record) == ()
    assert ROLLER.offers(request, ROLLER.roll(request, Choices(difficulty=25), Random(), (16,))) == ()


def test_initiative_cannot_fail_and_is_not_rolled_again():
    view = view_with(sample_sheet("sample-m20-cinder"))
    request = RollRequest(view.initiative, view.rules, view)
    assert ROLLER.offers(request, ROLLER.roll(request, Choices(), Scripted(3), ())) == ()


def test_a_roll_in_the_panel_follows_its_sheet():
    view = view_with(sample_sheet("sample-m20-ilyra"))
    stronger = view_with(set_path(view.sheet, "build.scores.str", 18))
    rolls = view.save("fortitude"), view.weapon_damage(view.build.weapons[0]), view.power_check(view.build.powers[0])
    refreshed = [ROLLER.refreshed(RollRequest(each, view.rules, view), stronger) for each in rolls]
    assert [str(each.value) for each in (*rolls, *refreshed)] == ["d20+5", "2d8+2", "d20+7", "d20+8", "2d8+5", "d20+7"]


def test_the_character_calculator_keeps_its_contract(swdesk):
    words = "calc m20-character race=wookiee class=soldier level=1 str=16 dex=13 mnd=11 --json"
    result = swdesk(*words.split()).json["result"]
    assert [result[key] for key in ("hit_points", "ac", "melee", "fortitude")] == [19, 11, 6, 8]


def character(*faces, **inputs):
    return calculate(
        "m20-character", *faces, system="m20", **{"class": "knight", "str": 13, "dex": 16, "mnd": 11} | inputs
    )


def test_the_character_calculator_rolls_the_hit_point_dice_that_are_not_given():
    result = character(6, 1, level=5, rolls="2, 3", raises="STR", race="Mon-Calamari").result
    assert (result["hit_points"], result["ac"], result["mnd"]) == (26, 15, 12)


@pytest.mark.parametrize(
    ("inputs", "words"),
    [
        ({"race": "astromech"}, "droid cannot be a Knight"),
        ({"race": "ewok"}, "wookiee"),
        ({"str": 19}, "18"),
        ({"level": 2, "rolls": "1,2"}, "1 hit point die"),
        ({"level": 2, "raises": "dex"}, "0 stats"),
    ],
)
def test_the_character_calculator_names_the_limit(inputs, words):
    with pytest.raises(UserError, match=words):
        character(**inputs)


def test_a_check_is_rolled_again_only_after_a_failure():
    result = calculate("m20-check", 2, 10, system="m20", modifier=5, dc=15, rerolls=2).result
    assert result == {"total": 15, "success": True, "chance": pytest.approx(1 - 0.45**3)}


def applied(calculator, view, **given):
    given = calculator.fill(view) | given
    return view_with(calculator.apply(view, calculator.read(given), calculator.run(given, Random(1), view.rules)))


@pytest.mark.parametrize(("area", "state"), [(False, "Shut down"), (True, "")])
def test_an_ion_hit_is_saved_against_with_fortitude_or_against_an_area_with_reflex(area, state):
    droid = view_with(sample_sheet("sample-m20-cinder"))
    assert applied(ion_hit.calculator, droid, dc=14, roll=10, area=area).state == state


def test_damage_and_healing_go_on_the_sheet():
    hurt = applied(hit_points.calculator, view_with(sample_sheet("sample-m20-ruukhan")), damage=10)
    assert (hurt.hit_points_left, applied(hit_points.calculator, hurt, healing=4).hit_points_left) == (18, 22)


def test_the_hit_points_in_the_answer_are_those_that_go_on_the_sheet():
    view = view_with(sample_sheet("sample-m20-ruukhan"))
    assert applied(hit_points.calculator, view, left=12, damage=5).hit_points_left == 7
