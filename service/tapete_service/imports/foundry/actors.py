"""One actor's own fields."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.traits import ATTRIBUTES
from tapete_service.imports.bonuses import add_total, edge_in_force, effects_on
from tapete_service.imports.draft import Draft
from tapete_service.imports.foundry.changes import add_condition, read_changes
from tapete_service.imports.foundry.defences import read_defences
from tapete_service.imports.foundry.effects import TYPED_BONUSES, apply_changes
from tapete_service.imports.foundry.items import named, read_belongings, read_die, read_edges, read_skills
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.foundry.weapons import read_weapon
from tapete_service.imports.outfit import set_power_points
from tapete_service.imports.records import Record, as_text

_STATUSES = ("Shaken", "Distracted", "Vulnerable", "Stunned", "Entangled", "Bound", "Incapacitated")
_FLAGGED_EDGES = {
    "initiative.hasHesitant": "Hesitant",
    "initiative.hasLevelHeaded": "Level Headed",
    "initiative.hasImpLevelHeaded": "Improved Level Headed",
    "initiative.hasQuick": "Quick",
}
_NOTED = {"Species": "species.name", "Archetype": "archetype", "Appearance": "appearance", "Goals": "goals"}
_OTHER_PACES = {"fly": "Flight", "swim": "Aquatic", "burrow": "Burrow"}
# The numbers that no rule here reads, each with its usual value.
_UNREAD = {
    "fatigue.ignored": (0, Phrase("ignored Fatigue")),
    "woundsOrFatigue.ignored": (0, Phrase("ignored wounds or Fatigue")),
    "fatigue.max": (2, Phrase("the limit of Fatigue")),
    "details.conviction.value": (0, Phrase("Conviction")),
}
_USUAL_WOUNDS = _USUAL_BENNIES = 3
_MOST_POOLS = 20
_FOLDER_STUB = "#[CF_tempEntity]"


def is_actor(actor: Values) -> bool:
    return actor.get("attributes.agility.die", "attributes.vigor.die") is not None


def is_folder(document: Values) -> bool:
    """A pack's own record of one, or the empty actor that the Compendium Folders module keeps in its place."""
    return document.name == _FOLDER_STUB or (document.kind == "actor" and "sorting" in document.document)


def read_actor(actor: Values) -> Draft:
    """Effects change the actor's fields, as in Foundry, before anything but its Edges is read from them."""
    draft = actor.draft
    items = named(actor.children("items"), draft)
    read_edges(items)
    typed_wounds = actor.number("wounds.max") or 0
    on_defences = apply_changes(actor, items, read_changes(actor, items))
    _read_flags(actor)
    for attribute in ATTRIBUTES:
        if actor.get(f"attributes.{attribute}") is not None:
            read_die(actor, attribute, f"attributes.{attribute}.")
    read_skills(items)
    _read_standing(actor)
    _read_wound_limit(actor, typed_wounds)
    _read_movement(actor)
    for item in items:
        if item.kind == "weapon":
            read_weapon(item)
    read_belongings(items, draft)
    for path, (scope, when) in TYPED_BONUSES.items():
        add_total(
            draft,
            path.removeprefix("attributes.").removeprefix("spirit.").removeprefix("vigor."),
            actor.number(path) or 0,
            scope,
            when,
        )
    read_defences(actor, items, on_defences)
    _read_notes(actor)
    return draft


def _read_flags(actor: Values) -> None:
    for path, edge in _FLAGGED_EDGES.items():
        if actor.flag(path):
            actor.draft.add_edge(edge)
    for edge in ("Ambidextrous", "Hardy"):
        if actor.outer.flag(f"flags.swade.{edge.lower()}"):
            actor.draft.add_edge(edge)
    for status in _STATUSES:
        if actor.flag(f"status.is{status}"):
            add_condition(actor, status.lower())


def _read_standing(actor: Values) -> None:
    """A `character` is always a Wild Card, and newer ones have no flag for it."""
    draft, fields = actor.draft, actor.draft.fields
    player = actor.kind == "character"
    fields |= {"player": player, "wild_card": player or actor.flag("wildcard")}
    counts = {
        "wounds": actor.number("wounds.value"),
        "fatigue": actor.number("fatigue.value"),
        "advances": _advances(actor),
        "money": actor.amount("details.currency"),
    }
    fields |= {field: value for field, value in counts.items() if value}
    if fields["wild_card"] and (bennies := actor.number("bennies.value")) is not None:
        fields["bennies"] = bennies
    if player:
        add_total(draft, "bennies", max(0, (actor.number("bennies.max") or 0) - _USUAL_BENNIES), "starting_bennies")
    set_power_points(draft, [(pool.number("value") or 0, pool.number("max") or 0) for pool in _pools(actor)])
    for path, (usual, what) in _UNREAD.items():
        if (value := actor.number(path)) and value != usual:
            draft.leave_unapplied(Phrase("{what} ({amount})", what=what, amount=value))


def _advances(actor: Values) -> int | None:
    """Unless the sheet is in its `legacy` mode, Foundry counts the list, less those that are only planned."""
    listed = actor.records("advances.list") if actor.text("advances.mode") != "legacy" else []
    return sum(not advance.flag("planned") for advance in listed) if listed else actor.number("advances.value")


def _pools(actor: Values) -> list[Record]:
    """One for each Arcane Background. Older actors have the general one's numbers beside them, not in a pool."""
    if not isinstance(points := actor.get("powerPoints"), dict):
        return []
    pools = [Record(one, actor.draft) for one in points.values() if isinstance(one, dict)][:_MOST_POOLS]
    migrated = actor.get("powerPoints.general") is not None and any(
        actor.text(f"powerPoints.general.{key}") not in ("", "0") for key in ("value", "max")
    )
    return pools if migrated else [Record(points, actor.draft), *pools]


def _read_wound_limit(actor: Values, typed: int) -> None:
    draft = actor.draft
    limit = (actor.number("wounds.max") or 0) if "wounds.max" in actor.changed else typed
    if draft.fields["wild_card"]:
        if limit != typed or limit not in (0, _USUAL_WOUNDS):
            draft.fields["max_wounds"] = limit if typed else limit + _USUAL_WOUNDS
        return
    resilience = max((one.value for _, one in effects_on(draft, "stands_wounds_as_extra", "grant")), default=0)
    if limit > typed:
        draft.fields["max_wounds"] = resilience + limit - typed
    elif limit > resilience:
        # Foundry has filled this with 3, 1 and 0 for ordinary Extras over the years, so it says nothing.
        draft.warn(
            Phrase(
                "wounds.max is {limit}, but an Extra follows the rules; set max_wounds if it should take more.",
                limit=limit,
            )
        )


def _read_movement(actor: Values) -> None:
    draft = actor.draft
    if (pace := actor.number("pace.ground", "stats.speed.value")) is not None:
        draft.fields["pace"] = pace
    elif actor.text("pace.base") in _OTHER_PACES:
        draft.fields["pace"] = 0
    if running := actor.text("pace.running.die", "stats.speed.runningDie", "stats.speed.sprintDie"):
        draft.fields["running_die"] = running
    add_total(draft, "running", actor.number("pace.running.mod", "stats.speed.runningMod") or 0, "running_total")
    for way, ability in _OTHER_PACES.items():
        if squares := actor.number(f"pace.{way}"):
            draft.note(f"Pace ({way})", str(squares))
            if way != "swim" or edge_in_force(draft, ability):
                _set_other_pace(draft, ability, squares)
            else:
                draft.leave_unapplied(Phrase("{what} ({amount})", what=Phrase("swimming Pace"), amount=squares))


def _set_other_pace(draft: Draft, ability: str, squares: int) -> None:
    """The ability is what holds the figure."""
    wanted = WHOLE.read(ability)
    same = [one for one in draft.edges if (taken := WHOLE.read(one)) and wanted and taken.edge is wanted.edge]
    draft.edges = [one for one in draft.edges if one not in same]
    draft.add_edge(f"{ability} ({squares})")


def _read_notes(actor: Values) -> None:
    for label, path in _NOTED.items():
        actor.draft.note(label, actor.text(f"details.{path}"))
    if actor.text("details.wealth.die") not in ("", "6"):
        actor.draft.note("Wealth", f"d{actor.text('details.wealth.die')}")
    extras = actor.get("additionalStats")
    for key, stat in extras.items() if isinstance(extras, dict) else ():
        if isinstance(stat, dict):
            actor.draft.note(as_text(stat.get("label") or key), as_text(stat.get("value")))
    actor.draft.description = f"{actor.text('details.notes')} {actor.text('details.biography.value')}"
