"""Reads the sections of one stat block into a draft."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.armor import HEAVY_ARMOR, Armor
from tapete_service.imports.statblocks.attacks import is_a_breath, name_and_numbers, read_attack, use_throwing_skill
from tapete_service.imports.statblocks.gear import read_gear, read_item, read_money
from tapete_service.imports.statblocks.powers import read_powers
from tapete_service.imports.statblocks.sections import Section, sections_of
from tapete_service.imports.statblocks.traits import is_nothing, read_traits
from tapete_service.imports.statblocks.words import NUMBERED, SAYS_WILD_CARD, SECTIONS
from tapete_service.imports.text import BULLET, masked, one_line, plain, quoted, split, trimmed

_NUMBER = re.compile(r"([0-9]{1,6})(?![0-9]|d[0-9])(?: ?\( ?\+?([0-9]{1,6}) ?\))?")
_RUNS = "(?:run(?:ning)?(?: die)?|(?:dado de )?carrera|correr)"
_RUNNING_DIE = re.compile(rf"[ ,;(+]*(?:{_RUNS}:? )?1?(d(?:4|6|8|10|12))(?: {_RUNS})?\)?")
_OUT_OF = re.compile(r" ?/ ?([0-9]{1,6})")
_ITEM_END = re.compile(r"•|[,;](?! (?:ap|pa|reach|alcance) [0-9])|(?<!\bmr)(?<!\bdr)(?<!\bimp)(?<!\bmej)\.\s")
_LINE_END = re.compile("\n")
_BULLET = re.compile(BULLET)
_CHOICE = re.compile(
    r"\b(?:elegir|elige|escoger?|choose|pick)\s(?:[0-9]|un[ao]?\b|dos\b|one\b|two\b|entre\b|from\b)|\bone\sof\b"
)
_BRACKET = re.compile(r"\(_*\)")
_DASH = re.compile(r" - (?![0-9])")
_SIZE = re.compile(
    r"(?:size|tamano)(?: natural)?:? ?(?:\(?[a-z]{4,12}\)?:? ?)?\(?"
    r"([+-]? ?[0-9]{1,3})(?! ?(?:a|to) [+0-9]|[0-9d'\u2032])"
)
_POWERS = re.compile(rf"(?:{SECTIONS['powers']}|spells|miracles|hechizos|conjuros|milagros)(?: ?\(.*\))?")
_POINTS = re.compile(rf"{SECTIONS['power_points']}|pps?")
_ATTACKS = re.compile("attacks?|ataques?|natural weapons|armas naturales")
_WORN = re.compile("armou?r|armaduras?|shields?|escudos?")
_ADVANCES = re.compile("advances|avances")
_ARCANE = re.compile("arcane background|trasfondo arcano")
_MONEY = re.compile("money|cash|funds|(?:current )?wealth|dinero|fondos")
_ABOUT_PLAY = re.compile(r"[+-][0-9]|\b[0-9]?d[0-9]")
_ONLY_DICE = re.compile(r"[0-9]{0,2}d[0-9]{1,3}(?:[+-][0-9]{1,2})?(?: \([^()]*\))?\.?")
_RATED_THEN_PROSE = re.compile(r"\s*((?i:size|tama[nñ]o|armou?r|armadura) [-+−–]?[0-9]{1,2})\s(?=[^\W\d])")
_ONLY_A_NOTE = re.compile(SECTIONS["other"])
_LONGEST_NAME = 60


def read_block(block: str, draft: Draft, above: str = "") -> None:
    """`above` has the labelled lines that came before the attributes."""
    reader = _Reader(draft)
    for section in (*sections_of(block), *(sections_of(f"Attributes: -\n\n{above}") if above else ())):
        reader.read(section)
    reader.armor.settle()
    use_throwing_skill(draft)


class _Reader:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.armor = Armor(draft)
        self.after_gear = False
        self.listing = ""
        """The kind of the last section, if its label stood alone: the labelled lines under it are its entries."""

    def read(self, section: Section) -> None:
        kind, label, text = section
        self.after_gear = kind == "gear" or (self.after_gear and kind == "other")
        if kind != "other" or re.fullmatch(SECTIONS["other"], plain(label)):
            self.listing = "" if text.strip() else kind
        elif self.listing == "gear" and label:
            self.draft.note(label, text.rstrip(" ;,\n"))
            read_item(f"{label}: {trimmed(text)}", self.draft, self.armor)
            return
        if kind in ("attributes", "skills"):
            read_traits(label, text, self.draft, attributes=kind == "attributes")
        elif kind in (*NUMBERED, "power_points", "bennies"):
            self.number(kind, label, trimmed(text))
        elif kind in ("ability", "other", "powers"):
            self.named(label, text, is_ability=kind == "ability" and not _ONLY_A_NOTE.fullmatch(plain(label)))
        elif is_nothing(text):
            return
        elif kind == "gear":
            self.draft.note(label, text)
            read_gear(text, self.draft, self.armor)
        else:
            self.names(label, text, are_abilities=kind == "abilities")

    def number(self, field: str, label: str, text: str) -> None:
        found, fields = _NUMBER.match(text), self.draft.fields
        if not found or field in fields:
            self.draft.not_understood(label, text or Phrase("nothing"))
            return
        fields[field], rest = int(found[1]), text[found.end(1) :]
        if field == "power_points":
            most = _OUT_OF.match(rest)
            fields["max_power_points"], rest = (int(most[1]), rest[most.end() :]) if most else (int(found[1]), rest)
        elif field == "toughness" and found[2]:
            fields["armor"], rest = int(found[2]), text[found.end() :]
        elif field == "pace" and (running := _RUNNING_DIE.match(plain(rest))):
            fields["running_die"], rest = running[1], rest[running.end() :]
        if trimmed(rest):
            self.draft.not_understood(label, text)

    def names(self, label: str, text: str, *, are_abilities: bool) -> None:
        if choice := _CHOICE.search(masked(text)):
            self.draft.note(label, text[choice.start() :])
            offer = quoted(text[choice.start() :])
            self.draft.warn(
                Phrase("{label} offers a choice, which is left in the notes: {offer}.", label=label, offer=offer)
            )
            text = text[: choice.start()]
        words = masked(text)
        if are_abilities and (rated := _RATED_THEN_PROSE.match(text)):
            self.named(rated[1], text[rated.end() :], is_ability=True)
            return
        explained = text.lstrip().startswith(BULLET) and (":" in words or _DASH.search(words))
        one_a_line = text.startswith("\n") and not _ITEM_END.search(words)
        whole = explained or (are_abilities and _is_explained(one_line(words)))
        for entry in split(text, _BULLET if whole else _LINE_END if one_a_line else _ITEM_END):
            cut = re.search(rf":|{_DASH.pattern}", masked(entry)) if whole else None
            name, said = (entry[: cut.start()], entry[cut.end() :]) if cut else (entry, "")
            if len(_BRACKET.sub("", masked(name))) > _LONGEST_NAME:
                self.draft.not_understood(label or Phrase("the abilities"), entry)
            elif are_abilities:
                self.named(name, said, is_ability=True)
            else:
                self.draft.note(name, said)
                self.draft.add_ability(name, said)

    def named(self, name: str, lines: str, *, is_ability: bool) -> None:
        """An ability, or a line under a label that has no field of its own."""
        draft, text, label = self.draft, one_line(lines), plain(name)
        whole = f"{name}: {text}" if name and text else name or text
        if _POINTS.fullmatch(label):
            self.number("power_points", name, trimmed(text))
            return
        if text or not is_ability:
            draft.note("", whole.rstrip(" ;,"))
        if SAYS_WILD_CARD.fullmatch(plain(trimmed(whole))):
            draft.fields["wild_card"] = True
        elif _POWERS.fullmatch(label):
            read_powers(name, lines, draft)
        elif _lists_gear(label, text, is_ability=is_ability):
            read_gear(text, draft, self.armor)
        elif _ADVANCES.fullmatch(label) and re.fullmatch("[0-9]{1,2}", trimmed(text)):
            draft.fields["advances"] = int(trimmed(text))
        elif _ARCANE.fullmatch(label) and not is_ability and (kind := trimmed(text.partition("(")[0])):
            draft.add_edge(f"{name} ({kind})")
        elif not name or (_MONEY.fullmatch(label) and read_money(text, draft, labelled=True)):
            self.left_over(whole if not name else "")
        elif size := _SIZE.match(plain(whole)):
            draft.set_size(int(size[1].replace(" ", "")))
            if "gargantu" in plain(whole)[:40]:
                draft.add_edge("Gargantuan")
        elif self.after_gear and not is_ability and self.armor.read_worn(whole):
            return
        elif not self.armor.read_natural(name, text) and not self.attack(name, text, is_ability=is_ability):
            self.ability(name, text, is_ability=is_ability)

    def attack(self, name: str, text: str, *, is_ability: bool) -> bool:
        bare, numbers = name_and_numbers(name)
        if re.search(r"str|fue|d[0-9]", plain(numbers)):
            name, text = bare, f"{numbers} {text}"
        return read_attack(self.draft, name, text, carried=False, listed=is_ability)

    def ability(self, name: str, text: str, *, is_ability: bool) -> None:
        if is_ability and HEAVY_ARMOR.match(plain(name)):
            self.draft.fields["heavy_armor"] = True
        taken = WHOLE.read(name)
        # The catalogue would take `Poison Breath` for Poison, which goes with every attack.
        misread = taken and is_a_breath(name) and not taken.edge.weapon and not is_a_breath(taken.edge.name)
        if misread or (not taken and _ONLY_DICE.fullmatch(plain(text))):
            self.draft.leave_unapplied(f"{name}: {trimmed(text)}")
        elif is_ability or (taken and (self.listing == "edges" or taken.edge.kind == "ability")):
            self.draft.add_ability(name, text)
        elif self.listing == "powers":
            read_powers("", f"{BULLET} {name}", self.draft)
        elif self.listing == "edges":
            self.draft.leave_unapplied(name)
        else:
            self.left_over(f"{name}: {text}")

    def left_over(self, text: str) -> None:
        if _ABOUT_PLAY.search(plain(text)):
            self.draft.leave_unapplied(trimmed(text))


def _lists_gear(label: str, text: str, *, is_ability: bool) -> bool:
    """`Attacks: Bite (Str+d4)` or `Armor: Mail (+2)`, where the label is not the name of what follows."""
    if _ATTACKS.fullmatch(label):
        return all(part.strip() for part in name_and_numbers(text))
    return bool(_WORN.fullmatch(label) and not is_ability and re.match(r"[^\W\d][^(:]*\(", text))


def _is_explained(words: str) -> bool:
    """`Bite - Str+d6, AP 2`: one ability, with a dash where others have a colon."""
    dash = _DASH.search(words)
    return bool(dash and not _ITEM_END.search(words, 0, dash.start()))
