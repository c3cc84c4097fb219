from swdesk.core.duration import HOUR
from swdesk.systems.d6.combat.healing import Care, ailments
from swdesk.systems.d6.combat.treatments import treatments
from tests.fights import treated
from tests.hazards import Subject
from tests.support import calculate, view_with


def test_each_earlier_hour_takes_one_off_the_roll():
    assert calculate("thin-air", stamina="3D", hour=3, roll=12).result["success"]
    assert not calculate("thin-air", stamina="3D", hour=3, roll=11).result["success"]


def test_three_failures_cost_dice_then_wounds_and_full_air_undoes_them():
    ryn = Subject("thin-air")
    ryn.press("Enter thin air")
    ryn.wait(4 * HOUR)
    assert ryn.tracker.status == "In thin air; 4 rolls due"
    for dice in ("3D+1", "2D+1", "1D+1"):
        ryn.press("Roll stamina", roll=1)
        assert (ryn.dice("blaster"), ryn.dice("dexterity"), ryn.injury) == (dice, "3D+1", "unhurt")
    assert "thin air −3D" in ryn.view.roll("blaster").explain()
    assert str(view_with(ryn.sheet).roll("blaster")) == "4D+1"
    ryn.press("Roll stamina", roll=1)
    ryn.wait(9 * HOUR)
    assert ryn.injury == "wounded"
    ryn.press("Reach full air")
    ryn.wait(3 * HOUR)
    assert ryn.injury == "wounded"
    ryn.wait(HOUR)
    assert (ryn.injury, ryn.dice("blaster")) == ("unhurt", "1D+1")
    ryn.wait(8 * HOUR)
    assert ryn.dice("blaster") == "3D+1"
    ryn.wait(4 * HOUR)
    assert (ryn.dice("blaster"), ryn.tracker.active) == ("4D+1", False)


def test_nothing_heals_in_thin_air():
    ryn = Subject("thin-air")
    ryn.change("play.health.injury", "wounded")
    assert not all(each.refusal for each in treatments(Care(ryn.view, ryn.view, ailments(ryn.view)[0])))
    ryn.press("Enter thin air")
    assert {each.refusal for each in treatments(Care(ryn.view, ryn.view, ailments(ryn.view)[0]))} == {
        "Nothing heals in thin air without a supply."
    }


def test_the_dying_can_still_be_stabilised_in_thin_air():
    ryn = Subject("thin-air")
    ryn.change("play.health.injury", "mortally wounded")
    ryn.press("Enter thin air")
    assert treated(ryn.view, "stabilise", 15).patient.sheet.play.health.stable
