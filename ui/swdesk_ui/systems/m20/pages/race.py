"""The race builder. It works on the sheet's own race, which can then be saved for others to choose."""

from PySide6.QtWidgets import QWidget

from swdesk.core.errors import UserError
from swdesk.core.paths import set_path
from swdesk.core.text import sentence_case
from swdesk.systems.m20.blank import stock_races
from swdesk.systems.m20.sheet import Character
from swdesk.systems.m20.terms import STAT_NAMES
from swdesk.systems.m20.view import CharacterView
from swdesk_ui.editors.pages import columns_page
from swdesk_ui.systems.m20.origin import CharacterBinder, race_button, race_noun, take_race
from swdesk_ui.systems.m20.scale import SignedScale
from swdesk_ui.widgets.basics import STRETCH, button, card, divider, label, row
from swdesk_ui.widgets.fields import TextField
from swdesk_ui.widgets.forms import ListField


def build(binder: CharacterBinder) -> QWidget:
    def scale(title: str, path: str) -> QWidget:
        return row(label(title), STRETCH, binder.bind(SignedScale(), f"build.race.{path}", f"Race’s {title}"))

    def priced(title: str, price: str, *parts: QWidget) -> QWidget:
        return card(title, *parts, beside_title=(label(price, "caption"),), spacing=3)

    stats = [scale(name, f"stats.{stat}") for stat, name in STAT_NAMES.items()]
    skills = [scale(skill.title(), f"skills.{skill}") for skill in binder.view.skills]
    return columns_page(
        [
            _summary(binder),
            priced(
                "Traits and drawbacks",
                "a point each, spent or earned",
                _words(binder, "affinities", "Piloting, Swimming"),
                _words(binder, "traits", "Sees in the dark"),
                _words(binder, "drawbacks", "Needs a breath mask"),
                label("A drawback, or a number below 0, needs the GM’s leave.", "caption"),
            ),
        ],
        [
            priced("Stats and armour", "a point for each +1", *stats, scale("Natural AC", "natural_ac")),
            priced("Skills", "a point for each +2", *skills),
            _examples(binder),
        ],
    )


def _examples(binder: CharacterBinder) -> QWidget:
    stock = stock_races(droid=binder.view.sheet.droid).values()
    return card(
        "For comparison",
        *(label(f"{race.name}: {', '.join(race.features())}", "muted", wrap=True) for race in stock),
        spacing=1,
    )


def _words(binder: CharacterBinder, field: str, example: str) -> QWidget:
    path = f"build.race.{field}"

    def put(sheet: Character, text: str) -> Character:
        return set_path(sheet, path, tuple(filter(None, map(str.strip, text.split(",")))))

    return binder.labelled(ListField(f"With commas between, such as: {example}"), path, field.title(), put=put)


def _summary(binder: CharacterBinder) -> QWidget:
    noun = race_noun(binder.view)

    def points(view: CharacterView) -> str:
        budget = view.build.race.budget(view.rules)
        return f"{budget.left} {'over the' if budget.overspent else 'left of'} {budget.total} template points"

    def save() -> None:
        race = binder.view.build.race
        if not race.name.strip():
            raise UserError(f"Give the {noun} a name first.")
        (name,) = binder.desk.library.catalogue.save("m20", [race], replace=True)
        binder.desk.said.emit(f"“{name}” is in your pack, and every Microlite20 sheet can choose it.")

    return card(
        f"This sheet’s {noun}",
        binder.labelled(TextField(), "build.race.name", f"{noun.capitalize()} name"),
        binder.text(points, "headline"),
        binder.text(lambda view: sentence_case(", ".join(view.build.race.features())), "muted"),
        binder.problems("build.race"),
        divider(),
        row(button("Save to my pack", lambda: binder.desk.attempt(save), "primary"), STRETCH, race_button(binder)),
        beside_title=(button(f"New {noun}", lambda: take_race(binder, None), "link", "add"),),
    )
