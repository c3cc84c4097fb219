"""An attack's dice and its chances, before it is rolled."""

from PySide6.QtWidgets import QGridLayout, QProgressBar, QVBoxLayout, QWidget

from swdesk.core.odds import percent
from swdesk.core.text import counted, sentence_case
from swdesk.systems.d6.combat.chances import difficulty_of, injury_chances
from swdesk.systems.d6.combat.exchange import Exchange, Strike
from swdesk_ui.widgets.basics import column, discard, divider, fill, label

_TOO_RARE_TO_LIST = 0.0005


class Forecast(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._content = column()
        self._stack = QVBoxLayout(self)
        fill(self._stack, self._content)

    def show_strikes(self, strikes: list[Strike], exchange: Exchange) -> None:
        first = strikes[0]
        difficulty = difficulty_of(first)
        figures = [
            ("To hit", str(first.skill_dice), first.skill_dice.explain()),
            ("Difficulty", str(difficulty), ", ".join(map(str, difficulty.steps))),
        ]
        if first.damage_dice:
            figures.append(("Damage", str(first.damage_dice), first.damage_dice.explain()))
            figures.append(("Resistance", str(first.resistance), first.resistance.explain()))
        parts = [column(label(f"{name}  {dice}", "strong"), _caption(why), spacing=0) for name, dice, why in figures]
        if len(strikes) > 1:
            others = "; ".join(map(_briefly, strikes[1:]))
            parts.append(_caption(f"The first of {counted(len(strikes), 'strike')}. Then: {others}"))
        if chances := injury_chances(first, exchange):
            where = f" the {first.location or first.part}" if first.part else ""
            parts += [divider(), label(f"If it hits{where}", "strong"), _bars(chances)]
        parts.append(_caption("With real dice, press Roll and type your totals over the app’s."))
        discard(self._content)
        self._content = column(*parts)
        self._stack.addWidget(self._content)


def _briefly(strike: Strike) -> str:
    damage = f" for {strike.damage_dice}" if strike.damage_dice else ""
    return f"{strike.label}, {strike.skill_dice} to hit{damage}"


def _caption(text: str) -> QWidget:
    return label(sentence_case(text), "caption", wrap=True)


def _bars(chances: dict[str, float]) -> QWidget:
    widget = QWidget()
    layout = QGridLayout(widget)
    layout.setContentsMargins(0, 0, 0, 0)
    layout.setVerticalSpacing(2)
    likely = {name: chance for name, chance in chances.items() if chance >= _TOO_RARE_TO_LIST}
    for number, (name, chance) in enumerate(likely.items()):
        bar = QProgressBar()
        bar.setValue(round(chance * 100))
        bar.setTextVisible(False)
        bar.setFixedHeight(7)
        bar.setAccessibleName(f"Chance of {name}")
        for place, part in enumerate((label(sentence_case(name)), bar, label(percent(chance), "muted"))):
            layout.addWidget(part, number, place)
    return widget
