"""An attack in one panel, from the choice of weapon to the injury on the sheet."""

from collections.abc import Sequence

from swdesk.core.bundle import Entity
from swdesk.core.errors import UserError
from swdesk.core.odds import percent
from swdesk.systems.d6.character.harm import is_droid
from swdesk.systems.d6.combat.attack import forecast, resolve
from swdesk.systems.d6.combat.body import places
from swdesk.systems.d6.combat.chances import chance_to_hit
from swdesk.systems.d6.combat.exchange import Exchange, Strike
from swdesk.systems.d6.combat.roller import Roller
from swdesk.systems.d6.combat.weapons import reloaded
from swdesk_ui.desk import Desk
from swdesk_ui.systems.d6.combat.attack_form import AttackForm
from swdesk_ui.systems.d6.combat.body import Body
from swdesk_ui.systems.d6.combat.company import Company
from swdesk_ui.systems.d6.combat.forecast import Forecast
from swdesk_ui.systems.d6.combat.rolling_panel import RollingPanel
from swdesk_ui.widgets.basics import card


class AttackPanel(RollingPanel):
    _planned: Exchange
    _fought: Exchange

    def __init__(self, desk: Desk, attacker_id: str, target_id: str, among: Sequence[str]) -> None:
        company = Company(desk, among, attacker_id, target_id)
        if len(company.names) < 2:
            raise UserError("An attack needs two characters, creatures or droids in the same campaign.")
        form, before, body = AttackForm(company, attacker_id, target_id), Forecast(), Body(195)
        super().__init__(desk, "Attack", company, [form, card("", body)], before)
        self._form, self._forecast, self._body = form, before, body
        form.edited.connect(self.refresh)
        form.recast.connect(self.start_over)
        form.reload_button.clicked.connect(self._reload)
        self.resize(1000, 660)
        self.refresh()

    def start_over(self) -> None:
        self._form.clear_force_points()
        super().start_over()

    def preview(self) -> None:
        self._planned = planned = self._form.exchange(rolled=self.roller is not None)
        if not self.roller:
            self._form.offer_severe_injury(False)
        strikes = forecast(planned.attack, planned.views.values())
        if not self.roller:
            self._forecast.show_strikes(strikes, planned)
            self._draw_target(planned, strikes)
            self.headline.setText(f"{percent(chance_to_hit(strikes[0], planned))} to hit {planned.target.sheet.name}")

    def work_out(self, roller: Roller) -> str:
        self._fought = resolve(self._planned.attack, self._planned.views.values(), roller)
        self._form.offer_severe_injury(any(strike.fatal for strike in self._fought.struck))
        self._draw_target(self._fought, self._fought.struck)
        return self._fought.headline

    def outcome(self) -> tuple[str, str, Sequence[Entity]]:
        attacker, target = self._fought.attacker.sheet.name, self._fought.target.sheet.name
        return attacker, f"Attack on {target}", self._fought.changed

    def _draw_target(self, exchange: Exchange, strikes: list[Strike]) -> None:
        target = exchange.target
        hit = (each.location for each in strikes if each.target == target.sheet.id and each.location)
        self._body.show_places(places(target), droid=is_droid(target))
        self._body.mark(next(hit, ""))

    def _reload(self) -> None:
        view, weapon = self._planned.attacker, self._planned.weapon
        self._form.setFocus()
        self.attempt(lambda: self.desk.library.apply(f"Reload {weapon.name}", [reloaded(view.sheet, weapon)]))
        self.refresh()
