"""Reading lists of equipment and of special abilities."""

import re
from collections.abc import Iterator
from typing import Any, cast

from swdesk.core.dice import ZERO, DieCode
from swdesk.core.text import sentence_case
from swdesk.systems.d6.character.bonus import Bonus, Feature
from swdesk.systems.d6.character.equipment import BODY_PARTS, Armor, Attachment, Cybernetic, Gear, Weapon
from swdesk.systems.d6.character.skills import ATTRIBUTES
from swdesk.systems.d6.difficulty import LEVELS
from swdesk.systems.d6.statblock.draft import LONGEST_LIST, PARAGRAPH, PUNCTUATION, Draft
from swdesk.systems.d6.statblock.figures import (
    DIE,
    NUMBER_WORDS,
    dexterity_penalty,
    leading_bands,
    leading_dice,
    leading_number,
    protection,
)
from swdesk.systems.d6.statblock.page import Span
from swdesk.systems.d6.statblock.skills import BRACKETS
from swdesk.systems.d6.statblock.words import is_prose, is_skill, one_line, weapon_kind

MOST_ITEMS = 300
_LONGEST_ITEM = 1500

_BY_COMMA = re.compile(
    rf"(?>(?:{BRACKETS}|(?<=\d),(?=\d{{3}})|,(?= [+-]\d)|[^,;.•\t\n]|\.(?!\s)"
    r"|(?<!\))\n(?![ \t]*+[•\n])(?![^\n(]{0,30}:))+)"
)
_BY_BULLET = re.compile(rf"(?>(?:{BRACKETS}|[^•\n,]|(?<!\)),|\n(?=[ ]*+[a-z(]))+)")
_BY_LINE = re.compile(rf"(?>(?:{BRACKETS}|[^\n]|\n(?=\())+)")
_ABILITY = re.compile(r"[^\s•](?>(?:[^\n]++|\n(?![ \t]*+•|\n|[ \t]*+[^\n:.,]{1,40}:))*)")
_MONEY = re.compile(r"(?i)(?:and )?(\d[\d,. ]{0,24}?)\s?(?:standard |imperial |republic )?(?:credits?|creds?|cr)\b")
_STRENGTH = re.compile(r"(?i)\bstr(?:ength)?\b ?(?:(?P<plus>\+|-(?=\d)) ?|(?=damage|$|[,;]))")
_DAMAGE = re.compile(
    r"(?i)(?:^|\b(?:damage|dmg|does|doing|deals?|inflicts?|causes?)\b:? ?)(?=\d+ ?d)"
    r"|(?<![+\d-])(?=\d+d\S* (?:\w+ )?dam)"
)
_ARMOR = re.compile(r"(?i)armou?r|\bvest\b|helmet|flak|\bpadd(ed|ing)\b")
_BONUS = re.compile(
    r"(?i)(\+\d{1,2}D(?:\+\d)?|\+\d)(?: bonus)? (?:to |on )?(?:all )?"
    r"([a-z /]+?)(?: skill)?(?: rolls| checks)?(?=[,;.]|$)"
)
_QUANTITY = re.compile(
    rf"(?i)(?:(\d{{1,6}})x?|({'|'.join(NUMBER_WORDS)})) (?!met|kg|kilo|m\b|day|week)(.+)|(.+?) ?\(?x ?(\d{{1,6}})\)?"
)


class Belongings:
    """Gathers what a block's lists hold."""

    def __init__(self, draft: Draft) -> None:
        self.draft, self.text = draft, draft.text
        self.items: list[Feature] = []
        self.credits: int | None = None
        # A writer who lists weapons or armour apart does not mean the rest to be any.
        self._listed_apart = {field.key for field in draft.block.fields} & {"weapons", "armor"}

    def of_type(self, kind: type[Feature]) -> tuple[Any, ...]:
        return tuple(item for item in self.items if type(item) is kind)

    def read_list(self, start: int, end: int, key: str = "equipment") -> None:
        for span in self._entries(start, end):
            words = one_line(self.text[slice(*span)]).strip(" ,;:-.•").removeprefix("and ")
            name, details = _name_and_details(words)
            if words.lower() in ("", "none", "n/a"):
                continue
            if (money := _MONEY.match(words)) and (amount := leading_number(money[1])) and self.credits is None:
                self.credits = int(amount.value)
                if words[money.end() :].lower().strip(PUNCTUATION) not in ("", "standard"):
                    self.draft.note(*span, f"was read as {self.credits:,} credits in hand")
            elif not name or len(name.split()) > 14 or len(words) > _LONGEST_ITEM or len(self.items) >= MOST_ITEMS:
                self.draft.keep(*span)
            else:
                self.items.append(self._item(sentence_case(name), details, key, span))

    def _entries(self, start: int, end: int) -> Iterator[Span]:
        """A list ends at a blank line, unless more of it plainly follows."""
        limit, listed = min(end, start + LONGEST_LIST), start
        for number, paragraph in enumerate(PARAGRAPH.finditer(self.text, start, limit)):
            words = paragraph[0]
            goes_on = words[0] == "•" or self.text[listed - 1] == "," or (DIE.search(words) and not is_prose(words))
            if number and not goes_on:
                break
            bulleted = words[0] == "•" or self.text[paragraph.start() - 2] == "•"
            pattern = _BY_BULLET if bulleted else _entry_pattern(words)
            yield from (found.span() for found in pattern.finditer(self.text, *paragraph.span()))
            listed = paragraph.end()
        self.draft.keep(listed, end)

    def _item(self, name: str, details: str, key: str, span: Span) -> Feature:
        if key == "cybernetics" or re.match(r"(?i)cyber|prosthetic", name):
            return Cybernetic(name=name, notes=details, bonuses=bonuses_in(details))
        guard = protection(details)
        worn = key == "equipment" and "armor" not in self._listed_apart and _ARMOR.search(name)
        if key == "armor" or guard or (worn and not weapon_kind(name)):
            return self._armor(name, details, span)
        kind, (damage, adds_strength) = weapon_kind(name), damage_in(details)
        may_harm = "weapons" not in self._listed_apart and (key != "equipped with" or "damage" in details.lower())
        if (damage or adds_strength) and (kind or may_harm):
            return self._weapon(name, details)
        if key == "equipped with":
            return Attachment(name=name, notes=details, bonuses=bonuses_in(details), built_in=True)
        if key == "weapons" or "skill:" in details or (kind and not details and self.draft.stock("weapon", name)):
            return self._weapon(name, details)
        name, quantity = _name_and_quantity(name)
        return Gear(name=name, notes=details, bonuses=bonuses_in(details), quantity=quantity)

    def _weapon(self, name: str, details: str) -> Weapon:
        """The catalogue supplies what a short entry such as “blaster rifle (5D)” leaves out."""
        weapon = weapon_from(name, details)
        stock = cast(Weapon | None, self.draft.stock("weapon", name)) if "skill:" not in details else None
        if not stock or weapon.long or (details and weapon.damage != stock.damage):
            return weapon
        notes = weapon.notes if details else "Figures from the catalogue."
        return stock.evolve(name=name, notes=notes, ammo=weapon.ammo or stock.ammo)

    def _armor(self, name: str, details: str, span: Span) -> Armor:
        if not details and isinstance(stock := self.draft.stock("armor", name), Armor):
            return stock.evolve(name=name, notes="Figures from the catalogue.")
        armor = armor_from(name, details)
        if not protection(details) and (dice := leading_dice(details)) and dice.code:
            self.draft.doubt(*span, f"was read as {dice.code.signed()} against both physical and energy damage")
            return armor.evolve(physical=dice.code, energy=dice.code)
        return armor

    def read_abilities(self, start: int, end: int) -> None:
        """Each is “Name: what it does”, or a name alone. One that does damage is a weapon too."""
        limit, listed = min(end, start + LONGEST_LIST), start
        for found in _ABILITY.finditer(self.text, start, limit):
            words = one_line(found[0])
            named = re.fullmatch(r"([^:.]{1,60}?)(?::| - |\.(?= )) ?(.*)", words)
            apart = listed > start and "\n\n" in self.text[listed : found.start()] and ":" not in words[:60]
            if (apart and "•" not in self.text[listed : found.start()]) or len(self.items) >= MOST_ITEMS:
                break
            listed = found.end()
            if named and "(" not in named[1]:
                self._ability(named[1], named[2])
            elif is_prose(words):
                self.draft.keep(*found.span())
            else:
                for part in re.finditer(rf"(?>(?:{BRACKETS}|[^,;\n])+)", found[0]):
                    self._ability(*_name_and_details(one_line(part[0]).strip(" .")))
        self.draft.keep(listed, end)

    def _ability(self, name: str, notes: str) -> None:
        if name.lower() in ("", "none"):
            return
        self.items.append(Feature(name=sentence_case(name), notes=notes, bonuses=bonuses_in(notes)))
        damage, adds_strength = damage_in("" if "weapons" in self._listed_apart else notes[:_LONGEST_ITEM])
        if (damage or adds_strength) and ((weapon_kind(name) or ("",))[0] == "unarmed" or (adds_strength and damage)):
            natural = Weapon(name=sentence_case(name), type="unarmed", skill="brawling", damage_type="physical")
            self.items.append(natural.evolve(damage=damage, adds_strength=adds_strength))


def _entry_pattern(words: str) -> re.Pattern[str]:
    """Whether lines or commas part the entries of a list that has no bullets."""
    bare = re.sub(BRACKETS, "", words)
    lines = bare.rstrip(" \n•").split("\n")
    by_line = not re.search(r",(?!\d)", bare) or all(re.match(r"[^,]{1,40}:", line) for line in lines)
    wrapped = words[0].isupper() and any(line[:1].islower() for line in lines)
    return _BY_LINE if by_line and len(lines) > 1 and not wrapped else _BY_COMMA


def _name_and_quantity(words: str) -> tuple[str, int]:
    """From “2 medpacs”, “two medpacs” or “medpac x2”."""
    if not (found := _QUANTITY.fullmatch(words)):
        return words, 1
    digits_before, spelt, name_after, name_before, digits_after = found.groups()
    quantity = NUMBER_WORDS.get(spelt.lower(), 0) if spelt else int(digits_before or digits_after)
    return sentence_case(name_after or name_before), quantity


def _name_and_details(words: str) -> tuple[str, str]:
    words = words[: _LONGEST_ITEM + 1]
    if cut := re.search(r"\((?!x ?\d+\))|: | - | (?=(?i:str ?\+|\d+d\b|\+\d))", words):
        details = words[cut.end() :].strip()
        if cut[0] == "(":
            details = details[:-1] if details.endswith(")") else details.replace(")", ";", 1)
        return words[: cut.start()].strip(), details.replace(") (", "; ")
    return words, ""


def damage_in(words: str) -> tuple[DieCode | None, bool]:
    """The damage that some words give, and whether it is added to Strength."""
    if strength := _STRENGTH.search(words):
        dice = leading_dice("+" + words[strength.end() :]) if strength["plus"] else None
        if dice or words[strength.end() :].lower().startswith("damage") or strength.start() == 0:
            code = dice.code if dice else None
            return (-code if code and strength["plus"] == "-" else code), True
    found = _DAMAGE.search(words)
    dice = leading_dice(words[found.end() :]) if found else None
    return (dice.code if dice else None), False


def bonuses_in(words: str) -> tuple[Bonus, ...]:
    """Only a bonus with no condition: “+2D to search in the dark” is left to the player."""
    if re.search(r"(?i)\b(if|when|while|in|against|during|only|for|per|max\w*)\b", words) or len(words) > _LONGEST_ITEM:
        return ()
    found = ((leading_dice(each[1]), each[2].lower()) for each in _BONUS.finditer(words))
    return tuple(
        Bonus(target=target, dice=dice.code)
        for dice, target in found
        if dice and dice.code and (is_skill(target) or target in ATTRIBUTES)
    )


def weapon_from(name: str, details: str) -> Weapon:
    damage, adds_strength = damage_in(details)
    guess = ("melee", "melee combat", "physical") if adds_strength else ("other", "blaster", "energy")
    kind, skill, damage_type = weapon_kind(name) or guess
    figures: dict[str, Any] = {"type": kind, "skill": skill, "damage_type": damage_type}
    unread = []
    for clause in filter(None, re.split(r"; ?|, ", details)):
        label, _, value = clause.partition(": ")
        if bands := leading_bands(re.sub(r"(?i)^ranges?:? ", "", clause), in_metres=True):
            figures |= bands[0]._asdict()
        elif ammo := re.fullmatch(r"(?i)ammo:? (\d{1,9})|(\d{1,9}) shots", clause):
            figures["ammo"] = int(ammo[1] or ammo[2])
        elif label.lower() == "skill":
            figures["skill"] = value
        elif (level := (value or label).title()) in LEVELS:
            figures["difficulty"] = level
        elif not re.fullmatch(r"(?i)(damage:? )?(str(ength)? ?)?(\+? ?\d+ ?d)?( ?\+ ?\d)?( damage)?", clause):
            unread.append(clause)
    return Weapon(name=name, damage=damage, adds_strength=adds_strength, notes=", ".join(unread), **figures)


def armor_from(name: str, details: str) -> Armor:
    physical, energy = protection(details) or (ZERO, ZERO)
    lower = f"{name} {details}".lower()
    named = tuple(part for part in BODY_PARTS if re.search(rf"\b{part}\b", lower))
    usual = BODY_PARTS if re.search("armou?r|suit", name.lower()) else ("torso",)
    if "helmet" in name.lower():
        usual = ("head",)
    figures = r"(?i)[+-]?\d\S* (physical|energy|dexterity)|(covers )?(head|torso|arms|legs)(/\w+)*"
    return Armor(
        name=name,
        physical=physical,
        energy=energy,
        dexterity_penalty=dexterity_penalty(details),
        covers=named or usual,
        notes=", ".join(clause for clause in details.split(", ") if not re.fullmatch(figures, clause)),
    )
