"""What the attack and healing panels share: choices on the left, the dice on the right, and one step to apply it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QWidget

from swdesk.core.bundle import Entity
from swdesk.core.errors import UserError
from swdesk.core.rolls import RollRecord
from swdesk.library.roll_log import log_rolls
from swdesk.systems.d6.combat.roller import Roller
from swdesk_ui.desk import Desk
from swdesk_ui.editors.pages import even_width
from swdesk_ui.systems.d6.combat.account import Account
from swdesk_ui.systems.d6.combat.company import Company
from swdesk_ui.widgets.basics import STRETCH, button, card, column, label, restyle, row, scrolling
from swdesk_ui.widgets.dialogs import Dialog


class RollingPanel(Dialog):
    """Nothing is saved until Apply. A subclass gives `preview`, `work_out` and `outcome`."""

    def __init__(self, desk: Desk, title: str, company: Company, choices: Sequence[QWidget], before: QWidget) -> None:
        """`before` is what the right side shows until the dice are rolled."""
        headline = label(role="headline", wrap=True)
        account = Account(self._rework, lambda sheet_id: (company.view(sheet_id).character_points or 0) > 0)
        result = scrolling(column(before, account, STRETCH, spacing=0))
        sides = (scrolling(column(*choices, STRETCH, spacing=8)), card("", headline, (result, 1)))
        content = row(*((even_width(side), 1) for side in sides), spacing=10)
        super().__init__(desk.window, title, (content, 1), action="Apply", act=self._apply)
        self.desk, self.company, self.headline = desk, company, headline
        self.roller: Roller | None = None
        self._first_choice, self._account, self._before = choices[0], account, before
        self._roll_button = button("Roll", self._roll)
        self._roll_button.setAccessibleName("Roll")
        self._next_button = button("Apply and go on", self._apply_and_stay)
        self.buttons.insertWidget(2, self._roll_button)
        self.buttons.insertWidget(3, self._next_button)
        self.cancel_button.setText("Close")
        headline.setAccessibleName("Result")
        account.refused.connect(self.show_message)
        desk.changed.connect(self._library_changed)

    def preview(self) -> None:
        """Bring the choices and `before` up to date, with no dice. Raises UserError for choices that are refused."""
        raise NotImplementedError

    def work_out(self, roller: Roller) -> str:
        """Roll what is chosen, and give the headline."""
        raise NotImplementedError

    def outcome(self) -> tuple[str, str, Sequence[Entity]]:
        """Who acted, the name of the undo step, and what to save."""
        raise NotImplementedError

    def start_over(self) -> None:
        self.roller = None
        self.refresh()

    def refresh(self) -> None:
        """The dice stay as they fell when a choice is put right."""
        allowed = self.attempt(self.preview)
        rolled = allowed and self.roller is not None and self.attempt(self._rework)
        if not rolled:
            self._account.show_account(None)
        if not allowed:
            # The refusal takes the place of the forecast, where the eye already is.
            self.headline.setText(self.message.text())
            self.show_message("")
        self._before.setVisible(allowed and not rolled)
        self._roll_button.setText("Roll again" if rolled else "Roll")
        self._roll_button.setEnabled(allowed)
        self._next_button.setEnabled(rolled)
        self.action_button.setEnabled(rolled)
        restyle(self._roll_button, "role", "" if rolled else "primary")
        (self.action_button if rolled else self._roll_button).setDefault(True)

    def focusNextPrevChild(self, forward: bool) -> bool:
        # A typed total may bring new rolls, and Tab should go on to those.
        self.desk.commit_typing()
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return super().focusNextPrevChild(forward)

    def _library_changed(self, _notice: object) -> None:
        if self.isVisible():
            self.refresh()

    def _roll(self) -> None:
        self.desk.commit_typing()
        self.roller = Roller(self.desk.library.rules(self.company.campaign_id), self.desk.random)
        self.refresh()
        if self.action_button.isEnabled():
            # Real dice can be typed in at once, and Enter there applies.
            (self._account.first_total() or self.action_button).setFocus(Qt.FocusReason.TabFocusReason)

    def _rework(self) -> None:
        if self.roller:
            self.headline.setText(self.work_out(self.roller))
            self._account.show_account(self.roller)
            self.show_message("")

    def _apply(self) -> None:
        self.desk.commit_typing()
        (who, step, changed), roller, verdict = self.outcome(), self.roller, self.headline.text()
        assert roller
        self.roller = None
        try:
            self.desk.library.apply(step, changed)
        except UserError:
            self.roller = roller
            raise
        log_rolls(self.desk.library, RollRecord(who=who, label=step, verdict=verdict, steps="\n".join(roller.steps)))
        self.desk.said.emit(verdict)

    def _apply_and_stay(self) -> None:
        if self.attempt(self._apply):
            self.start_over()
            self._first_choice.setFocus()
