import pytest

from swdesk.core.errors import UserError
from tests.fights import PISTOL, added, ann, fighter, offered, plan, with_rule_data
from tests.support import calculate

ON, HIP = ("aiming-stance",), {"aiming-stance": {}}
LASER = with_rule_data(PISTOL, "aiming-stance", laser_sight=True)


@pytest.mark.parametrize(
    ("distance", "hip", "sights"),
    [(3, 2, 0), (10, 5, -8), (20, 10, -5), (21, 15, -5), (75, 20, -2), (76, 25, -2), (120, 25, -2)],
)
def test_the_table(distance, hip, sights):
    found = [
        added(plan(ann(gun), on=ON, distance=distance, choices=choices)[0])
        for gun in (PISTOL, LASER)
        for choices in (HIP, {})
    ]
    assert found == [hip, sights, 0, 2 * sights]
    assert calculate("aiming-stance", distance=distance, stance="hip").result["difficulty_added"] == hip


def test_each_further_half_band_adds_five_from_the_hip():
    assert [added(plan(ann(), on=ON, distance=far, choices=HIP)[0]) for far in (121, 165, 166)] == [30, 30, 35]
    with pytest.raises(UserError, match="reaches 120 m"):
        plan(ann(), on=ON, distance=121)


@pytest.mark.parametrize("kind", ["bow", "thrown"])
def test_only_for_guns(kind):
    archer = ann(PISTOL.evolve(type=kind))
    assert (offered(archer, on=ON), added(plan(archer, on=ON)[0])) == ([], 0)


def test_the_attackers_stance_is_not_the_other_duellists():
    choices = HIP | {"quickdraw": {"their_speed": "1D"}}
    strikes = plan(ann(), fighter("Bo", PISTOL), on=(*ON, "quickdraw"), choices=choices)
    assert [(each.attacker, added(each)) for each in strikes] == [("Ann", 5), ("Bo", -8)]
