"""A sheet while it is being read. What the sheet cannot hold becomes a warning, never an error."""

import re
from typing import Any

from pydantic import ValidationError

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.validation import describe, problem_with
from tapete_engine.model.savage.catalogue import USUAL, edge_name
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_engine.model.savage.items import MAX_ITEMS, SavageItem
from tapete_engine.model.savage.powers.known import MAX_POWERS
from tapete_engine.model.savage.sheet import SavageSheet, Scale
from tapete_engine.model.savage.spellings import own_spellings
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, trait_name
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.referee.commands.imports import unused_id
from tapete_service.imports.abilities import with_parameters
from tapete_service.imports.text import one_line, quoted

_MAX_NAME, MAX_NOTES, _MAX_LISTED, _MAX_WEAPONS = 200, 10_000, 100, 50
_SCALES: tuple[tuple[int, Scale], ...] = ((12, "gargantuan"), (8, "huge"), (4, "large"), (-1, "normal"))
_QUALIFIER = re.compile(r" ?\([^()]*\)$")


def id_from(name: str, otherwise: str) -> str:
    return fold(name)[:58].strip("_").replace("_", "-") or otherwise


class Draft:
    def __init__(self, name: str) -> None:
        self.name = one_line(name)[:_MAX_NAME]
        self.wanted_id = id_from(self.name, "character")
        self.fields: dict[str, Any] = {}
        self.attributes: dict[str, str] = {}
        self.skills: dict[str, str] = {}
        self._as_written: dict[str, str] = {}
        self.edges: list[str] = []
        self.modifiers: list[dict[str, Any]] = []
        self.weapons: dict[str, SavageWeapon] = {}
        self.items: dict[str, SavageItem] = {}
        self.powers: dict[str, dict[str, Any]] = {}
        self.unapplied: list[str] = []
        """What the file says and no field holds. The sheet itself shows which Edges and powers do nothing."""
        self.notes: list[str] = []
        self.description = ""
        """It goes last in the notes, as the part that play can best do without."""
        self.warnings: list[str] = []
        if not self.name:
            self.warn(Phrase("no name was found."))

    def warn(self, warning: str) -> None:
        self.warnings.append(warning)

    def note(self, label: str, text: str) -> None:
        if text := one_line(text):
            self.notes.append(f"{one_line(label)}: {text}" if label else text)

    def not_understood(self, label: str, text: str) -> None:
        self.note(label, text)
        self.warn(
            Phrase(
                "{text} in {label} was not understood, and is kept in the notes.",
                text=quoted(text),
                label=one_line(label),
            )
        )

    def leave_unapplied(self, what: str) -> None:
        if len(self.unapplied) < _MAX_LISTED and (what := one_line(what)) and what not in self.unapplied:
            self.unapplied.append(what if len(what) <= _MAX_NAME else f"{what[:_MAX_NAME]}…")

    def set_size(self, size: int) -> None:
        """The sizes at which the core game's scales begin."""
        self.fields |= {"size": size, "scale": next((scale for least, scale in _SCALES if size >= least), "small")}

    def add_trait(self, name: str, sides: int, plus: int = 0) -> str | None:
        """Returns its canonical name. Only a d12 holds a plus, so any other becomes a modifier."""
        die = f"d{sides}{plus:+}" if plus else f"d{sides}"
        if sides not in (4, 6, 8, 10, 12) or abs(plus) > 99 or not 0 < len(fold(name)) <= _MAX_NAME:
            self.not_understood(Phrase("the traits"), f"{name} {die}")
            return None
        trait = trait_name(name)
        traits = self.attributes if trait in ATTRIBUTES else self.skills
        held = die if sides == 12 and plus > 0 else f"d{sides}"
        if trait not in traits:
            traits[trait] = held
            self._as_written[trait] = name.strip()
            if held != die:
                self.add_modifier(f"{trait} {die}", plus, trait)
        elif traits[trait] != held:
            self.warn(
                Phrase(
                    "{trait} is listed as {first} and as {die}; the first is used.",
                    trait=trait,
                    first=traits[trait],
                    die=die,
                )
            )
        return trait

    def add_edge(self, name: str) -> None:
        """An Edge, a Hindrance or an ability. `Hesitant (Minor)` is still the Hindrance that the engine applies."""
        name = one_line(name).rstrip(".")[:_MAX_NAME]
        known = edge_name(name)
        if not USUAL.applied(known) and USUAL.applied(bare := edge_name(_QUALIFIER.sub("", name))):
            self.note("", name)
            known = bare
        if known and known not in self.edges:
            self.edges.append(known)

    def add_ability(self, name: str, text: str) -> None:
        """As an Edge, with the parameters that its text gives. The text itself is not kept."""
        self.add_edge(with_parameters(one_line(name).rstrip(".")[:_MAX_NAME], one_line(text)))

    def add_power(self, name: str, trapping: str = "", **fields: Any) -> None:
        if not fold(name := one_line(name)[:_MAX_NAME]):
            return
        trapping = one_line(trapping)[:_MAX_NAME]
        power = {"name": name, "trappings": harm_traits_in(trapping)[:4], "notes": trapping}
        self.powers.setdefault(fold(f"{name} {trapping}"), power | fields)

    def add_item(self, name: str, quantity: int = 1, notes: str = "", **fields: Any) -> None:
        name = one_line(name)[:_MAX_NAME]
        if len(self.items) == MAX_ITEMS:
            self.warn(
                Phrase("the item {name} was left out: a sheet has at most {most}.", name=quoted(name), most=MAX_ITEMS)
            )
            return
        item_id = unused_id(id_from(name, "item"), self.items)
        given = {"id": item_id, "name": name or None, "quantity": quantity, "notes": one_line(notes)[:MAX_NOTES]}
        try:
            self.items[item_id] = SavageItem.model_validate(fields | given)
        except ValidationError as error:
            problem = describe(error.errors())
            self.warn(Phrase("the item {name} was left out ({problem}).", name=quoted(name), problem=problem))

    def add_modifier(self, source: str, value: int, *applies_to: str) -> None:
        if value:
            self.modifiers.append({"source": one_line(source)[:_MAX_NAME], "value": value, "applies_to": applies_to})

    def add_weapon(self, name: str, stats: dict[str, Any]) -> None:
        name = one_line(name)[:_MAX_NAME]
        if len(self.weapons) == _MAX_WEAPONS:
            self.warn(
                Phrase(
                    "the weapon {name} was left out: a sheet has at most {most}.", name=quoted(name), most=_MAX_WEAPONS
                )
            )
            return
        weapon_id = unused_id(stats.get("id") or id_from(name, "weapon"), self.weapons)
        try:
            self.weapons[weapon_id] = SavageWeapon.model_validate(stats | {"id": weapon_id, "name": name or None})
        except ValidationError as error:
            self.warn(
                Phrase(
                    "the weapon {name} was left out ({problem}).", name=quoted(name), problem=describe(error.errors())
                )
            )

    def sheet(self, sheet_id: str) -> SavageSheet:
        if missing := [name for name in ATTRIBUTES if name not in self.attributes]:
            self.warn(Phrase("no die was found for {traits}; the default is d4.", traits=Listing(missing)))
        if unlisted := [self._as_written.get(name, name) for name in self.skills if name not in SKILLS]:
            skills = Listing(unlisted[:_MAX_LISTED])
            self.warn(Phrase("skills that the rules do not list are kept by name: {skills}.", skills=skills))
        self.note("", self.description)
        notes = "\n".join(self.notes)
        if len(notes) > MAX_NOTES:
            rest = quoted(notes[MAX_NOTES:])
            self.warn(Phrase("the notes were cut at {most:,} characters, before {rest}.", most=MAX_NOTES, rest=rest))
        given = self.fields | {
            "id": sheet_id,
            "name": self.name or None,
            "attributes": self.attributes,
            "skills": dict(self._first(list(self.skills.items()), Phrase("skills"))),
            "skill_names": own_spellings(self._as_written.values(), {}),
            "edges": self._first(self.edges, Phrase("Edges, Hindrances and abilities")),
            "modifiers": self._first(self.modifiers, Phrase("modifiers")),
            "weapons": tuple(self.weapons.values()),
            "items": self._items_beside_weapons(),
            "powers": self._first(list(self.powers.values()), Phrase("powers"), MAX_POWERS),
            "notes": notes[:MAX_NOTES],
        }
        try:
            return SavageSheet.model_validate(given)
        except ValidationError as error:
            wrong = {str(one["loc"][0]): problem_with(one) for one in error.errors()}
        for field, problem in wrong.items():
            value = quoted(given.pop(field, ""))
            self.warn(Phrase("{field} {value} was left out ({problem}).", field=field, value=value, problem=problem))
        return SavageSheet.model_validate(given)

    def _items_beside_weapons(self) -> tuple[SavageItem, ...]:
        """An id is unique across both, and a weapon has first call on it."""
        taken, items = {*self.weapons, *self.items}, []
        for item in self.items.values():
            items.append(item.but(id=unused_id(item.id, taken)) if item.id in self.weapons else item)
            taken.add(items[-1].id)
        return tuple(items)

    def _first(self, items: list[Any], what: str, most: int = _MAX_LISTED) -> list[Any]:
        if len(items) > most:
            self.warn(
                Phrase("only the first {most} of {items} {what} are kept.", most=most, items=len(items), what=what)
            )
        return items[:most]
