"""Armor and shields, whether they are worn or part of the body, and under whatever name."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.traits import parse_die
from tapete_service.imports.draft import Draft
from tapete_service.imports.statblocks.attacks import ARMS
from tapete_service.imports.text import plain
from tapete_service.imports.weapons import minimum_strength, weapon_stats

_ARMOR = "(?:armou?r(?:ed)?|armadura|blindaje)"
_COVERING = re.compile(
    rf"\b(?:{_ARMOR}|hide|skin|scales|shell|carapace|plates|plating|exoskeleton|bark|piel|escamas|caparazon|coraza"
    r"|chitin|fur|pelt|quitina|pelaje|pellejo|concha|placas|exoesqueleto|corteza|\w*mail|leather|\w*plate|vest|jacket|cota|cuero|chaleco)\b"
)
_RATED = re.compile(rf"(?:natural )?{_ARMOR}(?: natural)?:? ?\(?\+? ?([0-9]{{1,3}})(?! ?(?:a|to) [+0-9]|[0-9d])")
_SAID = re.compile(
    rf"\+([0-9]{{1,2}}) (?:points of |puntos de |de |a la |to |natural )?{_ARMOR}"
    rf"|{_ARMOR}(?: natural)?:? ?\(?\+ ?([0-9]{{1,2}})"
)
_BARE = re.compile(r"[^:+]{0,60}(?:: ?)?\(?\+ ?([0-9]{1,2})(?: ?[:.,;)(]|$)")
_IN_BRACKETS = re.compile(r"\(\+([0-9]{1,2})(?:[,;)/]| (?:to |al? |en )?(?:torso|all|todo))")
_NOT_ALWAYS = re.compile(
    r"\b(?:pierc\w+|perfora\w*|penetra\w*|ignor\w+|against|vs|versus|contra|when|while|cuando|mientras|allies|aliados)\b"
)
_SHIELD = re.compile(r"\b(?:shield|buckler|escudo|rodela)\b")
_PIECES = {
    "head": re.compile(
        r"\b(?:helm(?:et)?|coif|casco|yelmo|almofar)\b|[(,;] ?(?:solo |en |la )*(?:head|cabeza)(?: only)?\)"
    ),
    "arm": re.compile(r"\b(?:(?:vam)?bracers?|vambraces?|brazales)\b|[(,;] ?(?:solo )?(?:arms|brazos)(?: only)?\)"),
    "leg": re.compile(r"\b(?:greaves|leggings|grebas|perneras)\b|[(,;] ?(?:solo )?(?:legs|piernas)(?: only)?\)"),
}
_TORSO = re.compile(r"\b(?:torso|body|cuerpo|all|todo|with|and|con|y)\b")
_NO_ARMOR = re.compile(
    r"\b(?:ring|amulet|wand|staff|kit|tools|scope|arrows|anillo|amuleto|varita|baston|flechas|mira)\b"
)
HEAVY_ARMOR = re.compile(r"heavy armou?r|armadura pesada|blindaje pesado")


class Armor:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.natural = 0
        self.worn = 0
        self.pieces: dict[str, int] = {}
        """By location, what covers that alone."""

    def read_natural(self, name: str, text: str) -> bool:
        """`Armor +2`, `Plated armor: +2` or `Thick hide: Armor +2`, but not one that holds only at times."""
        words = plain(f"{name}: {text}" if text else name)
        found = _RATED.match(words) or (_COVERING.search(plain(name)) and _RATED.fullmatch(plain(text).rstrip(".")))
        if not found and not _NOT_ALWAYS.search(opening := words.partition(". ")[0]):
            own_name = _COVERING.search(plain(name))
            found = _SAID.search(opening, 0, len(words) if own_name else len(name) + 16)
            found = found or (own_name and _BARE.match(opening))
        if not found:
            return False
        self.natural = max(self.natural, int(found[found.lastindex or 1]))
        if HEAVY_ARMOR.search(words):
            self.draft.fields["heavy_armor"] = True
        return True

    def read_worn(self, item: str) -> bool:
        words = plain(item)
        if _SHIELD.search(words):
            if parry := weapon_stats(item).get("parry"):
                self.draft.fields["shield"] = parry
            return bool(parry)
        covers = _COVERING.search(words)
        could_be_armor = covers or not (ARMS.search(words) or _NO_ARMOR.search(words))
        found = (
            _SAID.search(words) or (could_be_armor and _IN_BRACKETS.search(words)) or (covers and _BARE.match(words))
        )
        if not found:
            return False
        armor = int(found[found.lastindex or 1])
        parts = [] if _TORSO.search(words) else [part for part, named in _PIECES.items() if named.search(words)]
        self.pieces |= {part: max(armor, self.pieces.get(part, 0)) for part in parts}
        self.worn = self.worn if parts else max(self.worn, armor)
        if least := minimum_strength(item):
            self.draft.fields.setdefault("armor_min_strength", []).append(least)
        return True

    def settle(self) -> None:
        self._settle_torso()
        torso = self.draft.fields.get("armor", 0)
        if elsewhere := {part: self.natural + own for part, own in self.pieces.items() if self.natural + own != torso}:
            self.draft.fields["armor_at"] = elsewhere

    def _settle_torso(self) -> None:
        """A printed Toughness has the armor in it. Where no bracket says how much, the gear must account for it."""
        fields = self.draft.fields
        if not (armor := self.natural + self.worn):
            return
        if "armor" in fields:
            if self.natural and not self.worn and fields["armor"] != armor:
                differs = Phrase(
                    "Toughness says armor {printed} and an ability says +{armor}; the first is used.",
                    printed=fields["armor"],
                    armor=armor,
                )
                self.draft.warn(differs)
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
