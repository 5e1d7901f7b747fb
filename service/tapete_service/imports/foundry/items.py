"""An actor's items, but for weapons: skills, Edges, powers and gear."""

from collections import Counter

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.values import CARRIED, Values
from tapete_service.imports.outfit import add_attack_of_ability, add_gear, add_known_power, as_skill
from tapete_service.imports.text import quoted

_UNSKILLED = ("unskilled", "unskilled_attempt", "untrained", "sin_habilidad", "sin_entrenar", "no_entrenada")
_AS_EDGES = ("edge", "hindrance", "ability")
_WHOLE_KINDS = ("race", "ancestry", "archetype")
_GEAR = ("armor", "shield", "gear", "consumable")
_MAX_NAME = 200
# Anything longer is a rulebook's general text, whose figures are examples and not this creature's.
LONGEST_OWN_TEXT = 400


def named(items: list[Values], draft: Draft) -> list[Values]:
    kept, nameless = [], Counter[str]()
    for item in items:
        if item.name or item.kind in ("weapon", "armor", "shield"):
            kept.append(item)
        else:
            nameless[item.kind] += 1
            draft.note(item.kind.title(), item.text("description"))
    for kind, count in nameless.items():
        draft.warn(
            Phrase(
                "{count} of the items of type {kind} have no name, and were left out.", count=count, kind=quoted(kind)
            )
        )
    return kept


def edge_entry(item: Values) -> str:
    """Its name. An Edge that is renamed, or in a third language, goes by the system's id for it."""
    name = item.name[:_MAX_NAME]
    if item.kind in _AS_EDGES and not WHOLE.read(name) and (taken := WHOLE.read(item.swid[:_MAX_NAME])):
        name = f"{taken.edge.name} {taken.detail.text}".strip()
    major = item.text("severity") == "major" or (item.flag("major") and item.text("severity") != "minor")
    if not major or ((taken := WHOLE.read(name)) and (taken.detail.major or taken.detail.minor)):
        return name
    if "(" not in name:
        return f"{name} (Major)"
    return name.replace("(", "(Major, ", 1) if taken else name


def skill_name(item: Values) -> str:
    return item.swid if as_skill(item.name) not in SKILLS and _is_translated(item) else item.name


def _is_translated(item: Values) -> bool:
    """A copy that was made into a skill of its own, such as `Science (Botany)`, keeps the id too."""
    return as_skill(item.swid) in SKILLS and fold(item.swid) not in fold(item.name)


def read_edges(items: list[Values]) -> None:
    for item in items:
        if item.kind == "ability" and item.text("subtype") in _WHOLE_KINDS:
            item.draft.note(item.text("subtype").title(), item.name)
        elif item.kind in _AS_EDGES:
            entry = edge_entry(item)
            if not entry.startswith(item.name.partition("(")[0]):
                item.draft.note(entry, item.name)
            entry, text = _headed(entry, item)
            item.draft.add_ability(entry, text)
            if not (taken := WHOLE.read(entry[:_MAX_NAME])) or callable(taken.edge.effects):
                item.draft.note(entry, text)


def _headed(name: str, item: Values) -> tuple[str, str]:
    """An ability's name and text. The text is often pasted with its heading, as in `Weakness (Fire): …`."""
    text = item.text("description") if item.kind == "ability" else ""
    head, colon, rest = text.partition(":")
    if colon and len(head) <= _MAX_NAME and f"{fold(head)}_".startswith(f"{fold(name)}_"):
        name, text = head if len(head) > len(name) else name, rest.strip()
    return name, text if len(text) <= LONGEST_OWN_TEXT else ""


def read_skills(items: list[Values]) -> None:
    for item in items:
        if item.kind == "skill" and fold(item.name) not in _UNSKILLED and fold(item.swid) not in _UNSKILLED:
            skill, attribute = read_die(item, skill_name(item)), item.text("attribute").lower()
            if skill and skill not in SKILLS and attribute in ATTRIBUTES:
                item.draft.fields.setdefault("skill_attributes", {})[skill] = attribute


def read_die(owner: Values, name: str, path: str = "") -> str | None:
    """Adds a trait, and returns its canonical name."""
    sides, plus = owner.number(f"{path}die.sides"), owner.number(f"{path}die.modifier") or 0
    if sides is None:
        owner.draft.warn(Phrase("{name} has no die, and was left out.", name=quoted(name)))
        return None
    if sides > 12 and sides % 2 == 0:
        # Foundry counts each step past a d12 as two more sides.
        sides, plus = 12, plus + (sides - 12) // 2
    if (wild := owner.number(f"{path}wild-die.sides")) not in (None, 6):
        owner.draft.not_understood(name, Phrase("Wild Die d{wild}", wild=wild))
    return owner.draft.add_trait(name, sides, plus)


def read_belongings(items: list[Values], draft: Draft) -> None:
    """It needs the weapons to have been read."""
    for item in items:
        if item.kind == "ability":
            add_attack_of_ability(draft, *_headed(item.name, item))
        elif item.kind in _GEAR:
            _read_gear(item)
        elif item.kind not in (*_AS_EDGES, "skill", "weapon"):
            draft.note(item.kind.title(), summary(item))
            _read_other(item)


def _read_gear(item: Values) -> None:
    if item.kind in ("armor", "shield"):
        item.draft.note(item.kind.title(), summary(item))
    if item.number("cover") and item.equip_status > CARRIED:
        item.draft.leave_unapplied(Phrase("the cover of {name}", name=quoted(item.name)))
    if item.flag("isArcaneDevice"):
        item.draft.leave_unapplied(Phrase("{name} as an arcane device", name=quoted(item.name)))
    if item.flag("isNaturalArmor"):
        return
    charges, left = item.number("charges.max") or 1, item.number("charges.value")
    if charges > 1 and (quantity := item.number("quantity")):
        # Only the last of the pile has been opened.
        item.put("weight", round((item.amount("weight") or 0) / charges, 4))
        item.put("quantity", (quantity - 1) * charges + (charges if left is None else left))
    said = item.get("equipStatus", "equipped") is not None or item.kind in ("armor", "shield")
    add_gear(item, equipped=said and item.equip_status > CARRIED, consumable=item.kind == "consumable")


def _read_other(item: Values) -> None:
    if item.kind == "power":
        skill = item.text("actions.trait", "actions.skill")
        add_known_power(item.draft, item.name, item.swid, item.text("trapping"), skill)
    elif item.kind == "action":
        item.draft.leave_unapplied(item.name)
    elif item.kind != "ancestry":
        item.draft.warn(
            Phrase(
                "{name} is of the unknown type {kind}, and is only in the notes.",
                name=quoted(item.name),
                kind=quoted(item.kind),
            )
        )


def summary(item: Values) -> str:
    numbers = ("armor", "parry", "pp", "damage", "range", "duration", "notes")
    details = [f"{name} {value}" for name in numbers if (value := item.text(name)) not in ("", "0")]
    if (quantity := item.text("quantity")) not in ("", "1"):
        details.append(f"quantity {quantity}")
    return f"{item.name} ({', '.join(details)})" if details else item.name
