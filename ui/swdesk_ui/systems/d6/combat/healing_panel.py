"""Treating one injury: first aid, a medpac, bacta, rest or a repair."""

from collections.abc import Sequence

from swdesk.core.bundle import Entity
from swdesk.core.errors import UserError
from swdesk.core.odds import percent
from swdesk.core.text import sentence_case
from swdesk.library.clock import time_passing
from swdesk.systems.d6.character.harm import state_of
from swdesk.systems.d6.combat.healing import Care, Treated, Treatment, ailments, refusal_of, supply_for, treat
from swdesk.systems.d6.combat.roller import Roller
from swdesk.systems.d6.combat.treatments import best_healer, chance_of, treatments
from swdesk_ui.desk import Desk
from swdesk_ui.editors.binder import set_shown
from swdesk_ui.systems.d6.combat.company import Company
from swdesk_ui.systems.d6.combat.rolling_panel import RollingPanel
from swdesk_ui.widgets.basics import captioned, card, label
from swdesk_ui.widgets.fields import CheckField, ChoiceField


class HealingPanel(RollingPanel):
    _care: Care
    _treatment: Treatment
    _treated: Treated

    def __init__(self, desk: Desk, healer_id: str, patient_id: str, among: Sequence[str], place: str) -> None:
        company = Company(desk, among, patient_id, healer_id)
        if not company.names:
            raise UserError("There is no character, creature or droid in this campaign to treat.")
        patient, healer = ChoiceField(company.names), ChoiceField(company.names)
        ailment, remedy = ChoiceField(), ChoiceField()
        stores, clock = CheckField("Take it from stores, not from a sheet"), CheckField("Move the campaign’s clock on")
        about, before = label(role="caption", wrap=True), label(wrap=True)
        picks = {"Patient": patient, "Injury": ailment, "Treatment": remedy}
        form = card("", *map(captioned, picks, picks.values()), about, captioned("Healer", healer), stores, clock)
        form.setFocusProxy(patient)
        super().__init__(desk, "Heal or repair", company, [form], before)
        self._patient, self._healer, self._ailment, self._remedy = patient, healer, ailment, remedy
        self._stores, self._clock, self._about, self._figures = stores, clock, about, before
        hurt = (view.sheet.id for view in company.views() if ailments(view))
        patient.show_value(company.pick(patient_id if patient_id in company.names else next(hurt, "")))
        healer.show_value(company.pick(healer_id or best_healer(company.view(patient.value()), company.views())))
        for field in (patient, healer, ailment, remedy):
            field.edited.connect(self.start_over)
        stores.edited.connect(self.refresh)
        self.resize(760, 360)
        if place:
            # A drop-down keeps its choice when `preview` fills it, so this picks the ailment to start on.
            ailment.set_choices([place])
        self.refresh()

    def preview(self) -> None:
        patient, healer = self.company.view(self._patient.value()), self.company.view(self._healer.value())
        found = {each.place: each for each in ailments(patient)}
        self._ailment.set_choices({place: each.label for place, each in found.items()})
        care = Care(patient, healer, found[self._ailment.value()]) if found else None
        offered = {each.id: each for each in treatments(care)} if care else {}
        self._remedy.set_choices({key: each.title for key, each in offered.items()})
        treatment = offered.get(self._remedy.value())
        self._about.setText(treatment.help if treatment else "")
        self._ailment.setEnabled(bool(found))
        self._remedy.setEnabled(bool(offered))
        self._healer.setEnabled(bool(treatment and treatment.dice and not treatment.by_patient))
        set_shown(self._stores, bool(treatment and treatment.supplies))
        set_shown(self._clock, bool(treatment and treatment.time))
        if not (care and treatment):
            raise UserError(f"{patient.sheet.name} is {state_of(patient)}: there is nothing to treat.")
        if refusal := refusal_of(care, treatment, from_stores=self._stores.value()):
            raise UserError(refusal)
        self._care, self._treatment = care, treatment
        chance = chance_of(care, treatment)
        self.headline.setText(treatment.title if chance is None else f"{treatment.title}: {percent(chance)} to succeed")
        self._figures.setText("\n".join(map(sentence_case, self._terms())))

    def work_out(self, roller: Roller) -> str:
        self._treated = treat(self._care, self._treatment, roller, from_stores=self._stores.value())
        return self._treated.headline

    def outcome(self) -> tuple[str, str, Sequence[Entity]]:
        treated, library = self._treated, self.desk.library
        changed: Sequence[Entity] = treated.changed
        if treated.seconds and self._clock.value():
            changed = time_passing(library, self.company.campaign_id, treated.seconds, treated.changed).changed
        actor = self._care.healer if self._healer.isEnabled() else self._care.patient
        return actor.sheet.name, f"{self._treatment.title} for {self._care.patient.sheet.name}", changed

    def _terms(self) -> list[str]:
        treatment, terms = self._treatment, []
        if treatment.dice and treatment.difficulty:
            terms.append(f"{treatment.skill} {treatment.dice}: {treatment.dice.explain()}")
            terms.append(f"against {treatment.difficulty.explain()}")
        if not self._stores.value() and (supply := supply_for(self._care, treatment)):
            terms.append(f"{supply.gear.name}: {supply.carrier.sheet.name} has {supply.gear.quantity} left")
        return [*terms, f"takes {treatment.time}"] if treatment.time else terms
