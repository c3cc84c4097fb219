"""Naming a skill, a specialization or a power that the list does not offer."""

from collections.abc import Callable

from swdesk.core.errors import UserError
from swdesk.systems.d6.advancement.offer import Wish
from swdesk.systems.d6.advancement.skills import skill_wish
from swdesk.systems.d6.character.edits import read_skill
from swdesk.systems.d6.character.powers import Power
from swdesk.systems.d6.character.skills import FORCE_SKILLS, Skill
from swdesk.systems.d6.character.view import CharacterView
from swdesk_ui.editors.binder import Binder
from swdesk_ui.widgets.basics import captioned
from swdesk_ui.widgets.dialogs import Dialog
from swdesk_ui.widgets.fields import CheckField, ChoiceField, TextField, ToggleField


def ask_for_skill(binder: Binder[CharacterView], like: Skill | None, chosen: Callable[[Wish], object]) -> None:
    view = binder.view
    known = {skill.name for skill in view.skills.values()}
    known.update(*(view.unimproved_under(attribute) for attribute in view.attributes))
    name, specialization = TextField("One from the rules, or your own", sorted(known)), TextField("Such as hold-out")
    attribute, advanced = ChoiceField(view.attributes), CheckField("Advanced skill")
    if like:
        name.setText(like.name)
        attribute.show_value(like.attribute)

    def price() -> None:
        if not name.value().strip():
            raise UserError("Give the skill a name.")
        typed = f"(A) {name.value()}" if advanced.value() else name.value()
        if specialization.value().strip():
            typed += f": {specialization.value()}"
        skill = read_skill(typed, view.rules, attribute.value())
        chosen(skill_wish(view.skills.get(skill.key, skill), view))

    fields = (
        captioned("Skill", name),
        captioned("Specialization", specialization),
        captioned("A skill of your own goes under", attribute),
        advanced,
    )
    Dialog(binder.desk.window, "Specialization or other skill", *fields, action="Show the price", act=price).open()
    (specialization if like else name).setFocus()


def ask_for_power(binder: Binder[CharacterView], chosen: Callable[[Wish], object]) -> None:
    name, skills = TextField(), ToggleField(FORCE_SKILLS, several=True)

    def price() -> None:
        if not (name.value().strip() and skills.value()):
            raise UserError("Give the power a name, and at least one Force skill to roll.")
        power = Power(name=name.value().strip(), skills=skills.value())
        if any(known.key == power.key for known in binder.view.build.powers):
            raise UserError(f"{binder.view.sheet.name} already knows {power.name}.")
        chosen(Wish("power", power.key, power=power))

    fields = captioned("Power", name), captioned("It rolls", skills)
    Dialog(binder.desk.window, "Custom power", *fields, action="Show the price", act=price).open()
    name.setFocus()
