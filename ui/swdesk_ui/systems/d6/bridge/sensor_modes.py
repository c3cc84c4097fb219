"""What each sensor mode makes of the chosen contact, with its roll."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from swdesk.core.paths import set_path
from swdesk.core.view import Rollable
from swdesk.systems.d6.starship.build import SENSOR_MODES, SensorMode
from swdesk.systems.d6.starship.contacts import Reading, readings
from swdesk.systems.d6.starship.play import Contact
from swdesk_ui.editors.binder import set_shown
from swdesk_ui.systems.d6.bridge.sky import Sky
from swdesk_ui.widgets.basics import ShortLabel, as_tip, button
from swdesk_ui.widgets.roll_button import RollButton

_ALONGSIDE = Contact(distance=0)


class _Line:
    def __init__(self, sky: Sky, mode: SensorMode) -> None:
        self._sky, self._mode = sky, mode
        self._reading: Reading | None = None
        use = partial(sky.binder.edit, f"Use {mode} mode", partial(set_path, path="play.sensor_mode", value=mode))
        self._name, self._text = button(mode.title(), use, "flat"), ShortLabel(role="caption")
        self._roll_button = RollButton(self._roll)
        self._name.setCheckable(True)
        self._name.setAutoExclusive(True)
        self._name.setToolTip(as_tip(f"Have the sensors station use {mode} mode"))
        self._text.setAccessibleName(f"{mode.title()} reading")
        self.widgets = self._name, self._text, self._roll_button

    def show_ship(self) -> None:
        ship = self._sky.ship
        for widget in self.widgets:
            set_shown(widget, self._mode in ship.build.sensors)
        self._name.setChecked(self._mode == ship.sensor_mode)
        rolls = ship.stations["sensors"].rolls if "sensors" in ship.stations else ()
        self._roll_button.show_roll(next((each for each in rolls if each.label.endswith(self._mode)), None))

    def show_reading(self, reading: Reading) -> None:
        if reading != self._reading:
            self._reading = reading
            reach, detect, identify = reading.reach, reading.detect, reading.identify
            self._text.setText(reading.obstacle or f"detect {detect}, identify {identify}")
            tip = f"Reaches {reach.result:,} ({reach.explain()}), {reading.covers}"
            self._text.setToolTip(as_tip(f"{tip}\nDetect: {detect.explain()}\nIdentify: {identify.explain()}"))

    def _roll(self, rollable: Rollable) -> None:
        binder = self._sky.binder
        binder.desk.roll(binder.view.stations["sensors"].member or binder.view, rollable)


class SensorModes(QWidget):
    def __init__(self, sky: Sky) -> None:
        super().__init__()
        self._sky = sky
        self._lines = {mode: _Line(sky, mode) for mode in SENSOR_MODES}
        layout = QGridLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(0)
        layout.setHorizontalSpacing(5)
        layout.setColumnStretch(1, 1)
        for number, line in enumerate(self._lines.values()):
            for place, widget in enumerate(line.widgets):
                widget.setFixedHeight(20)
                layout.addWidget(widget, number, place)
        sky.ship_changed.connect(self._show_ship)
        sky.changed.connect(self._show_readings)
        self._show_ship()
        self._show_readings()

    def _show_ship(self) -> None:
        for line in self._lines.values():
            line.show_ship()

    def _show_readings(self) -> None:
        sky, contact = self._sky, self._sky.contact
        scale = sky.ships[contact.id].build.scale if contact else "starfighter"
        for reading in readings(sky.ship, contact or _ALONGSIDE, scale):
            self._lines[reading.mode].show_reading(reading)
