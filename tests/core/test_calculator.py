"""A calculator's inputs, as people type them."""

import pytest

from swdesk.core.errors import UserError
from swdesk.systems.d6.house_rules.starships import shield_arcs, ship_targeting
from swdesk.systems.m20.calculators import character

HERO = {"class": "soldier", "str": "16", "dex": "13", "mnd": "11"}


@pytest.mark.parametrize("typed", ["death star", "Death Star", "death-star", "DEATH_STAR", " deathstar "])
def test_a_choice_is_known_however_it_is_spaced_or_capitalised(typed):
    assert shield_arcs.calculator.read({"Scale": typed, "HULL": "4D", "shields": "1D"}).scale == "death star"
    aim = ship_targeting.calculator.read({"location": "Sub section", "target": typed, "damage": "Heavy"})
    assert (aim.location, aim.target, aim.damage) == ("sub-section", "death star", "heavy")


@pytest.mark.parametrize(
    ("typed", "race"),
    [("Mon Calamari", "mon calamari"), ("mon-calamari", "mon calamari"), ("Super_Battle_Droid", "super battle")],
)
def test_a_race_and_a_list_of_choices_are_known_too(typed, race):
    given = character.calculator.read(HERO | {"race": typed, "class": "Expert", "raises": "DEX, Str"})
    assert (given.race, given.character_class, given.raises) == (race, "expert", ("dex", "str"))


@pytest.mark.parametrize(
    ("more", "named"), [({"STR": "3"}, "given twice"), ({"race": "wookie"}, "wookiee"), ({"luck": "3"}, "It takes")]
)
def test_what_is_not_known_is_refused_and_never_guessed(more, named):
    with pytest.raises(UserError, match=named):
        character.calculator.read(HERO | more)
