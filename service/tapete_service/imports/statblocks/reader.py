"""Reads the sections of one stat block into a draft."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.traits import parse_die
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.sections import Section, sections_of
from tapete_service.imports.statblocks.traits import is_nothing, read_traits
from tapete_service.imports.statblocks.words import NUMBERED, WILD_CARD
from tapete_service.imports.text import masked, one_line, plain, quoted, split, trimmed
from tapete_service.imports.weapons import weapon_stats

_NUMBER = re.compile(r"([0-9]{1,6})(?![0-9]|d[0-9])(?: ?\( ?\+?([0-9]{1,6}) ?\))?")
_ITEM_END = re.compile(r"[,;•]|(?<!\bmr)(?<!\bdr)(?<!\bimp)(?<!\bmej)\.\s")
_LINE_END = re.compile("\n")
_CHOICE = re.compile(
    r"\b(?:elegir|elige|escoger?|choose|pick)\s(?:[0-9]|un[ao]?\b|dos\b|one\b|two\b|entre\b|from\b)|\bone\sof\b"
)
_GEAR_END = re.compile(r"[,;•]|\.\s|(?<=\))\s(?:and|or|y|o|e|u)\s")
_BULLET = re.compile("•")
_BRACKET = re.compile(r"\(_*\)")
_AND = re.compile(r"(?:and|or|y|o) ")
_INLINE_STATS = re.compile(r": | (?=(?:str|fue) ?\+|[0-9]+d[0-9]|[0-9]+/[0-9]+/)")
_RATED = re.compile(
    r"(?:(?P<size>size|tamano)|armou?r|armadura)(?: natural)?:? ?\(?"
    r"(?P<value>[+-]? ?[0-9]{1,3})(?! ?(?:a|to) [+0-9]|[0-9d])"
)
_ARMOR_WORD = "(?:armou?r|armadura)"
_WORN = re.compile(
    rf"\+([0-9]{{1,2}}) (?:de |a la )?{_ARMOR_WORD}|{_ARMOR_WORD}:? ?\+ ?([0-9]{{1,2}})|\(\+([0-9]{{1,2}})[,;)]"
)
_SHIELD = re.compile(r"\b(?:shield|buckler|escudo|rodela)\b")
_HEAVY_ARMOR = re.compile(r"heavy armou?r|armadura pesada|blindaje pesado")
_LONGEST_NAME = 60


def read_block(block: str, draft: Draft) -> None:
    reader = _Reader(draft)
    for section in sections_of(block):
        reader.read(section)
    reader.settle_armor()


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.natural_armor = 0
        self.worn_armor = 0
        self.in_gear = False

    def read(self, section: Section) -> None:
        kind, label, text = section
        self.in_gear = kind == "gear" or (self.in_gear and kind == "other")
        if kind in ("attributes", "skills"):
            read_traits(label, text, self.draft, attributes=kind == "attributes")
        elif kind in (*NUMBERED, "power_points", "bennies"):
            self.number(kind, label, trimmed(text))
        elif kind in ("ability", "other"):
            self.named(label, one_line(text), is_ability=kind == "ability")
        elif is_nothing(text):
            return
        elif kind == "gear":
            self.gear(label, text)
        else:
            self.names(label, text, are_abilities=kind == "abilities")

    def number(self, field: str, label: str, text: str) -> None:
        found = _NUMBER.match(text)
        if not found or field in self.draft.fields:
            self.draft.not_understood(label, text or Phrase("nothing"))
            return
        self.draft.fields[field] = int(found[1])
        if field == "power_points":
            self.draft.fields["max_power_points"] = int(found[1])
        if field == "toughness" and found[2]:
            self.draft.fields["armor"] = int(found[2])
        if trimmed(text[found.end() if field == "toughness" else found.end(1) :]):
            self.draft.not_understood(label, text)

    def names(self, label: str, text: str, *, are_abilities: bool) -> None:
        if choice := _CHOICE.search(masked(text)):
            self.draft.note(label, text[choice.start() :])
            offer = quoted(text[choice.start() :])
            self.draft.warn(
                Phrase("{label} offers a choice, which is left in the notes: {offer}.", label=label, offer=offer)
            )
            text = text[: choice.start()]
        one_a_line = text.startswith("\n") and not _ITEM_END.search(masked(text))
        for name in split(text, _LINE_END if one_a_line else _ITEM_END):
            if len(_BRACKET.sub("", masked(name))) > _LONGEST_NAME:
                self.draft.not_understood(label or Phrase("the abilities"), name)
            elif are_abilities:
                self.named(name, "", is_ability=True)
            else:
                self.draft.add_edge(name)

    def named(self, name: str, text: str, *, is_ability: bool) -> None:
        """An ability, or a line under a label that has no field of its own."""
        whole = f"{name}: {text}" if name and text else name or text
        words = plain(whole)
        if text or not is_ability:
            self.draft.note("", whole.rstrip(" ;,"))
        if WILD_CARD.fullmatch(plain(trimmed(name or text))) and not re.match("no|false", plain(text)):
            self.draft.fields["wild_card"] = True
        elif name and (rated := _RATED.match(words)):
            value = int(rated["value"].replace(" ", ""))
            if rated["size"]:
                self.draft.set_size(value)
            else:
                self.natural_armor = value
            if not rated["size"] and _HEAVY_ARMOR.search(words):
                self.draft.fields["heavy_armor"] = True
        elif name and self.weapon(name, text, opening=True):
            return
        elif is_ability:
            if _HEAVY_ARMOR.match(words):
                self.draft.fields["heavy_armor"] = True
            self.draft.add_edge(name)
        elif self.in_gear and name:
            self.protection(f"{name} ({trimmed(text)})")

    def gear(self, label: str, text: str) -> None:
        self.draft.note(label, text)
        by_bullets = text.lstrip().startswith("•")
        for item in split(text, _BULLET if by_bullets else _GEAR_END):
            if joined := _AND.match(plain(item)):
                item = item[joined.end() :]
            words = masked(item)
            cuts = [found.start() for found in (*_BRACKET.finditer(words), *_INLINE_STATS.finditer(words))]
            # The first cut with numbers after it, so that `Colt (.45) (2d6+1)` keeps its calibre in its name.
            own = [cut for cut in sorted(cuts)[:5] if weapon_stats(item[cut:].partition(")")[0]).keys() - {"notes"}]
            if not own or not self.weapon(item[: own[0]], item[own[0] :]):
                self.protection(item)

    def weapon(self, name: str, text: str, *, opening: bool = False) -> bool:
        stats = weapon_stats(text.strip(" :"), opening=opening)
        if "damage" not in stats:
            if "range" in stats:
                self.draft.warn(
                    Phrase(
                        "{name} has a range and no damage that can be read; it is only in the notes.", name=quoted(name)
                    )
                )
            return False
        self.draft.add_weapon(trimmed(name), stats)
        if "range" not in stats and not re.search("str|fue", stats["damage"]):
            self.draft.warn(Phrase("{name} has no range, so it attacks in melee.", name=quoted(name)))
        return True

    def protection(self, item: str) -> None:
        words = plain(item)
        if _SHIELD.search(words):
            if parry := weapon_stats(item).get("parry"):
                self.draft.fields["shield"] = parry
        elif worn := _WORN.search(words):
            self.worn_armor = max(self.worn_armor, int(worn[1] or worn[2] or worn[3]))

    def settle_armor(self) -> None:
        """A printed Toughness has the armor in it. Where no bracket says how much, the gear must account for it."""
        fields = self.draft.fields
        if "armor" in fields or not (armor := self.natural_armor + self.worn_armor):
            return
        bare = 2 + parse_die(self.draft.attributes.get("vigor", "d4")).half + fields.get("size", 0)
        if fields.get("toughness", bare + armor) >= bare + armor:
            fields["armor"] = armor
        else:
            self.draft.warn(
                Phrase(
                    "Toughness {toughness} has no room for armor +{armor}, so armor is left at 0.",
                    toughness=fields["toughness"],
                    armor=armor,
                )
            )
