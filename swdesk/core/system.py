"""A game system: one folder under `swdesk.systems`, described by its `SYSTEM`."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import ModuleType
from typing import TYPE_CHECKING, Any, TypeVar

from swdesk.core.campaign import Campaign, RuleSetting
from swdesk.core.discovery import module_names, modules_in, optional_module, public_modules
from swdesk.core.errors import UserError
from swdesk.core.house_rule import HouseRule
from swdesk.core.model import Model
from swdesk.core.rules import Rules
from swdesk.core.sheet import Sheet
from swdesk.core.text import listed, nearest
from swdesk.core.view import AnyView

if TYPE_CHECKING:
    from swdesk.core.calculator import Calculator


ViewMaker = Callable[[Any, Rules, Mapping[str, AnyView]], AnyView]
SheetMaker = Callable[[str, Rules], Sheet]
T = TypeVar("T")


class SheetKind:
    """The last three may be given as "module:name", to be imported only when a sheet of this kind is used."""

    def __init__(
        self, id: str, title: str, plural: str, model: type[Sheet] | str, view: ViewMaker | str, new: SheetMaker | str
    ) -> None:
        self.id, self.title, self.plural = id, title, plural
        self._model, self._view, self._new = model, view, new

    @cached_property
    def model(self) -> type[Sheet]:
        return _imported(self._model)

    @cached_property
    def view(self) -> ViewMaker:
        return _imported(self._view)

    @cached_property
    def new(self) -> SheetMaker:
        """Makes a blank sheet with the given name."""
        return _imported(self._new)


def _imported(given: T | str) -> T:
    found: T = pkgutil.resolve_name(given) if isinstance(given, str) else given
    return found


@dataclass(frozen=True, eq=False)
class GameSystem:
    id: str
    title: str
    kinds: tuple[SheetKind, ...]
    options: type[Model] | None = None
    """The choices that each campaign makes, such as the wild die."""
    presets: Mapping[str, str] = field(default_factory=dict)
    """Titles by id. Each rule names the presets that it belongs to."""
    starting_rules: tuple[str, ...] = ()
    """What a new campaign has on. A preset would have to import every rule to find its own."""

    @property
    def package(self) -> str:
        return f"swdesk.systems.{self.id}"

    def part(self, name: str) -> ModuleType | None:
        """A module that shared code loads only when it is needed, such as `sample`; None if the system has none."""
        return optional_module(f"{self.package}.{name}")

    def kind(self, kind_id: str) -> SheetKind:
        for kind in self.kinds:
            if kind.id == kind_id:
                return kind
        raise UserError(f"{self.title} has no sheets of the kind “{kind_id}”.")

    def view(self, sheet: Sheet, rules: Rules | None = None, crew: Mapping[str, AnyView] | None = None) -> AnyView:
        return self.kind(sheet.kind).view(sheet, rules or self.rules(), crew or {})

    def rules(self, *on: str) -> Rules:
        """The base game and these house rules, outside any library."""
        return Rules(self, self.switch_rules(Campaign(name=self.title, system=self.id), on))

    def new_campaign(self, name: str) -> Campaign:
        return Campaign(name=name, system=self.id, rules=dict.fromkeys(self.starting_rules, RuleSetting(on=True)))

    @cached_property
    def rule_folders(self) -> dict[str, str]:
        """By id, each rule's folder inside `house_rules`, if any. Its file is named after it, so none is imported."""
        package = f"{self.package}.house_rules"
        found = public_modules(package)
        files = {each.name: "" for each in found if not each.ispkg}
        files |= {name: each.name for each in found if each.ispkg for name in module_names(f"{package}.{each.name}")}
        return {name.replace("_", "-"): files[name] for name in sorted(files)}

    def rule_ids(self) -> list[str]:
        return list(self.rule_folders)

    def find_rule(self, rule_id: str) -> HouseRule | None:
        return self._rule_module(rule_id).rule if rule_id in self.rule_folders else None

    def rule(self, rule_id: str) -> HouseRule:
        if found := self.find_rule(rule_id):
            return found
        hint = f" Did you mean “{nearest(rule_id, self.rule_ids())}”?" if self.rule_ids() else ""
        raise UserError(f"{self.title} has no house rule “{rule_id}”.{hint}")

    def house_rules(self) -> list[HouseRule]:
        return [self.rule(rule_id) for rule_id in self.rule_ids()]

    def preset_rules(self, preset: str) -> list[str]:
        if preset not in self.presets:
            choices = f" Choose {listed(self.presets, 'or')}." if self.presets else ""
            raise UserError(f"{self.title} has no preset “{preset}”.{choices}")
        return [rule.id for rule in self.house_rules() if preset in rule.presets]

    def with_preset(self, campaign: Campaign, preset: str) -> Campaign:
        """Exactly the preset's rules on. Options, and rules from a newer version, stay as they are."""
        known = [rule_id for rule_id in campaign.rules if self.find_rule(rule_id)]
        return self.switch_rules(self.switch_rules(campaign, off=known), on=self.preset_rules(preset))

    def switch_rules(self, campaign: Campaign, on: Iterable[str] = (), off: Iterable[str] = ()) -> Campaign:
        """Switch rules on, with what conflicts with them off; then switch `off` off. Options are kept."""
        settings = dict(campaign.rules)

        def switch(rule_id: str, state: bool) -> None:
            if state or rule_id in settings:
                settings[rule_id] = settings.get(rule_id, RuleSetting()).evolve(on=state)

        for rule_id in on:
            for rival in self.rule(rule_id).conflicts:
                switch(rival, False)
            switch(rule_id, True)
        for rule_id in off:
            switch(rule_id if rule_id in settings else self.rule(rule_id).id, False)
        return campaign.evolve(rules=settings)

    def calculators(self, rules: Rules | None = None) -> list["Calculator[Any]"]:
        """Each `calculator` in the `calculators` folder and in the rule files. With `rules`, those that have the id
        of a rule that is off are left out."""
        off = [rule_id for rule_id in self.rule_folders if rules and not rules.is_on(rule_id)]
        rule_files = [self._rule_module(rule_id) for rule_id in self.rule_folders if rule_id not in off]
        modules = [*modules_in(f"{self.package}.calculators"), *rule_files]
        return [each.calculator for each in modules if hasattr(each, "calculator") and each.calculator.id not in off]

    def _rule_module(self, rule_id: str) -> ModuleType:
        path = self.package, "house_rules", self.rule_folders[rule_id], rule_id.replace("-", "_")
        return importlib.import_module(".".join(filter(None, path)))
