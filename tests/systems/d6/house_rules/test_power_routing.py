import pytest

from swdesk.core.errors import UserError
from swdesk.systems.d6.house_rules.starships.power_routing import reset, route
from swdesk.systems.d6.starship.power import plan_aboard, power_groups
from tests.ships import FREIGHTER, FRIGATE, crewed, ship
from tests.support import D, calculate

RULE = "power-routing"
TRACTORS = {"gun:tractors:1": D("-4D"), "gun:tractors:2": D("-4D"), "shields:front": D("1D+2")}
FORWARD = TRACTORS | {f"gun:turbolasers:{number}": D("1D") for number in range(1, 7)}
STARBOARD = TRACTORS | {f"gun:turbolasers:{number}": D("1D+2") for number in range(10, 13)}


def test_the_fixed_keys():
    result = calculate(RULE, take="4D,4D", give="1D+2,1D+2,1D+2,1D+2", margin=7).result
    assert [result[key] for key in ("pool", "wasted", "difficulty", "takes")] == [
        "8D",
        "1D+1",
        "Very Difficult",
        "4 rounds",
    ]


@pytest.mark.parametrize(("changes", "wasted"), [(FORWARD, "+1"), (STARBOARD, "1D+1")])
def test_the_frigate_drains_its_tractor_beams(changes, wasted):
    plan = plan_aboard(crewed(ship(FRIGATE), RULE), changes)
    assert (plan.pool, plan.wasted, plan.level, plan.broken_limit) == (D("8D"), D(wasted), "Very Difficult", "")


@pytest.mark.parametrize(
    ("take", "give", "level"),
    [
        ("2D", "1D", "Moderate"),
        ("1D,1D", "1D", "Difficult"),
        ("2D", "1D,1D", "Difficult"),
        ("2D,0D", "1D,0D", "Moderate"),
    ],
)
def test_the_difficulty_goes_by_sources_and_recipients(take, give, level):
    assert calculate(RULE, take=take, give=give, margin=0).result["difficulty"] == level


@pytest.mark.parametrize(
    ("margins", "takes"),
    [
        ((-1, -20), None),
        ((0, 5), "8 rounds"),
        ((6, 10), "4 rounds"),
        ((11, 15), "2 rounds"),
        ((16, 20), "1 round"),
        ((21, 60), "1 action"),
    ],
)
def test_the_margin_sets_the_time(margins, takes):
    assert {calculate(RULE, take="1D", give="1D", margin=each).result["takes"] for each in margins} == {takes}


def test_with_no_margin_the_operator_rolls():
    assert calculate(RULE, 5, 5, 5, 4, take="1D", give="1D", dice="4D").result["margin"] == 4


@pytest.mark.parametrize(
    ("take", "give", "limit"),
    [("4D", "2D+1", r"more than \+2D"), ("1D", "1D,+1", "only 1D is taken"), ("1D", "", "give them")],
)
def test_an_impossible_routing_names_the_limit(take, give, limit):
    with pytest.raises(UserError, match=limit):
        calculate(RULE, take=take, give=give, margin=3)


def test_a_system_cannot_give_what_it_lacks():
    with pytest.raises(UserError, match="Maneuverability has only 1D"):
        route(crewed(ship(FRIGATE), RULE), {"maneuverability": D("-2D"), "sensors": D("1D")}, 30)


def test_a_routing_takes_its_rounds_then_changes_the_ship_until_it_is_reset():
    waiting = crewed(route(crewed(ship(FRIGATE), RULE), FORWARD, 7), RULE)
    assert waiting.status_lines == ("Power routing ready in 4 rounds",)
    assert crewed(waiting.after(15), RULE).gun_damage(waiting.guns[0]).result == D("4D")
    done = crewed(waiting.after(20), RULE)
    assert done.gun_damage(done.guns[0]).explain() == "damage 4D, Power routing +1D"
    assert done.shield("front").result == D("2D+2")
    assert done.stations["gun:tractors:1"].hindrance == "drained of power"
    assert done.stats() == waiting.stats()
    assert route(done, STARBOARD, -1) is done.sheet
    assert reset(done.sheet) == ship(FRIGATE)


def test_routed_power_reaches_the_stations_and_rests_while_the_rule_is_off():
    changes = {"gun:ion:1": D("-3D"), "maneuverability": D("1D"), "sensors": D("1D"), "communications": D("1D")}
    sheet = route(crewed(ship(FREIGHTER), RULE), changes, 21)
    on, off = crewed(sheet, RULE), crewed(sheet)
    for station in ("pilot", "sensors", "communications"):
        assert on.stations[station].roll.value.result == off.stations[station].roll.value.result + D("1D")
    assert on.sensor_dice("passive").result == D("0D")
    assert off.status_lines == ()
    assert "gun:missiles:1" not in {system.id for group in power_groups(on) for system in group.systems}
