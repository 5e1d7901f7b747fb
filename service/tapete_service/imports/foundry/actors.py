"""One actor's own fields."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import EDGES, USUAL
from tapete_engine.model.savage.catalogue.rows import Detail
from tapete_engine.model.savage.traits import ATTRIBUTES, parse_die
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.effects import read_effects
from tapete_service.imports.foundry.items import read_die, read_items
from tapete_service.imports.foundry.values import Values, as_text

_TOUGHNESS = re.compile(r"([0-9]{1,6}) ?\( ?([0-9]{1,6}) ?\)")
_STATUSES = ("Shaken", "Distracted", "Vulnerable", "Stunned", "Entangled", "Bound", "Incapacitated")
_CARD_EDGES = {
    "hasHesitant": "Hesitant",
    "hasLevelHeaded": "Level Headed",
    "hasImpLevelHeaded": "Improved Level Headed",
    "hasQuick": "Quick",
}
_NOTED = {"Species": "species.name", "Archetype": "archetype", "Appearance": "appearance", "Goals": "goals"}


def read_actor(actor: Values) -> Draft:
    draft = actor.draft
    for attribute in ATTRIBUTES:
        if actor.get(f"attributes.{attribute}") is not None:
            read_die(actor, attribute, f"attributes.{attribute}.")
    _read_standing(actor)
    _read_movement(actor)
    items = actor.children("items")
    read_items(items, draft)
    for flag, edge in _CARD_EDGES.items():
        if actor.flag(f"initiative.{flag}"):
            draft.add_edge(edge)
    _read_bonus(actor, "attributes.spirit.unShakeBonus", "recover")
    _read_bonus(actor, "attributes.vigor.soakBonus", "soak")
    _read_defences(actor)
    read_effects(actor, items)
    _read_notes(actor)
    return draft


def _read_standing(actor: Values) -> None:
    draft, fields = actor.draft, actor.draft.fields
    player = actor.kind == "character"
    fields |= {"player": player, "wild_card": player or actor.flag("wildcard")}
    if player and not actor.flag("wildcard"):
        draft.warn(Phrase("it is not marked as a Wild Card, but is made one, as it is a player's character."))
    paths = {
        "wounds": ["wounds.value"],
        "fatigue": ["fatigue.value"],
        "advances": ["advances.value"],
        "power_points": ["powerPoints.general.value", "powerPoints.value"],
        "max_power_points": ["powerPoints.general.max", "powerPoints.max"],
    }
    fields |= {field: value for field, where in paths.items() if (value := actor.number(*where))}
    limit = actor.number("wounds.max")
    if fields["wild_card"]:
        if limit and limit != 3:
            fields["max_wounds"] = limit
        if (bennies := actor.number("bennies.value")) is not None:
            fields["bennies"] = bennies
    elif limit:
        # Foundry has filled this with 3, 1 and 0 for ordinary Extras over the years, so it says nothing.
        draft.warn(
            Phrase(
                "wounds.max is {limit}, but an Extra follows the rules; set max_wounds if it should take more.",
                limit=limit,
            )
        )
    fields["conditions"] = [status.lower() for status in _STATUSES if actor.flag(f"status.is{status}")]


def _read_movement(actor: Values) -> None:
    draft = actor.draft
    if (pace := actor.number("pace.ground", "stats.speed.value")) is not None:
        draft.fields["pace"] = pace
    if running := actor.text("pace.running.die", "stats.speed.runningDie", "stats.speed.sprintDie"):
        draft.fields["running_die"] = running
    if extra := actor.number("pace.running.mod", "stats.speed.runningMod"):
        draft.not_understood(Phrase("the running die"), f"{extra:+}")
    for way in ("fly", "swim", "burrow"):
        draft.note(f"Pace ({way})", actor.text(f"pace.{way}"))
    if size := actor.number("stats.size"):
        draft.set_size(size)


def _read_bonus(actor: Values, path: str, scope: str) -> None:
    """Users type an Edge's bonus into these fields, and the engine adds the Edge itself."""
    effects = (one for name in actor.draft.edges if USUAL.applied(name) for one in EDGES[name].effects_with(Detail()))
    from_edges = sum(one.value for one in effects if scope in one.applies_to and not one.for_followers)
    if bonus := actor.number(path):
        actor.draft.add_modifier(path.rpartition(".")[2], bonus if bonus < 0 else max(0, bonus - from_edges), scope)


def _read_defences(actor: Values) -> None:
    """A stored value is what the sheet printed. One of 0 was never calculated."""
    draft, fields = actor.draft, actor.draft.fields
    if both := _TOUGHNESS.fullmatch(actor.text("stats.toughness.value")):
        fields |= {"toughness": int(both[1]), "armor": int(both[2])}
    elif toughness := actor.number("stats.toughness.value"):
        fields["toughness"] = toughness
        automatic = actor.flag("details.autoCalcToughness")
        if (armor := actor.number("stats.toughness.armor")) or (armor == 0 and not automatic):
            fields["armor"] = armor
    elif "armor" not in fields and (armor := actor.number("stats.toughness.armor")):
        fields["armor"] = armor
    if parry := actor.number("stats.parry.value"):
        fields["parry"] = parry
    for stat, trait in (("parry", "fighting"), ("toughness", "vigor")):
        if stat not in fields:
            draft.add_modifier(f"{stat} modifier", actor.number(f"stats.{stat}.modifier") or 0, stat)
        elif actor.flag(f"details.autoCalc{stat.title()}") and fields[stat] != (usual := _usual(draft, stat, trait)):
            draft.warn(
                Phrase(
                    "the stored {stat} {stored} is kept, though traits and gear give {usual}.",
                    stat=stat,
                    stored=fields[stat],
                    usual=usual,
                )
            )


def _usual(draft: Draft, stat: str, trait: str) -> int:
    die = (draft.attributes | draft.skills).get(trait)
    added = ("shield",) if stat == "parry" else ("size", "armor")
    return 2 + (parse_die(die).half if die else 0) + sum(int(draft.fields.get(name, 0)) for name in added)


def _read_notes(actor: Values) -> None:
    for label, path in _NOTED.items():
        actor.draft.note(label, actor.text(f"details.{path}"))
    extras = actor.get("additionalStats")
    for key, stat in extras.items() if isinstance(extras, dict) else ():
        if isinstance(stat, dict):
            actor.draft.note(as_text(stat.get("label") or key), as_text(stat.get("value")))
    actor.draft.description = f"{actor.text('details.notes')} {actor.text('details.biography.value')}"
