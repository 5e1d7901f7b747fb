"""Carries out active effects: on the actor's own fields, or as modifiers. The rest are reported."""

import re
from functools import cache, partial

from tapete_engine.model.savage.catalogue import USUAL
from tapete_engine.model.savage.catalogue.rows import Detail, Edge
from tapete_engine.model.savage.traits import ATTRIBUTES
from tapete_service.imports.bonuses import add_bonus, edge_in_force
from tapete_service.imports.foundry.changes import Change
from tapete_service.imports.foundry.defences import DEFENCES
from tapete_service.imports.foundry.items import skill_name
from tapete_service.imports.foundry.values import Values
from tapete_service.imports.outfit import as_skill
from tapete_service.imports.records import as_number

# Each is a scope, and what must be true for it.
TYPED_BONUSES = {
    "attributes.spirit.unShakeBonus": ("recover", ("trait:spirit",)),
    "attributes.vigor.unStunBonus": ("recover", ("trait:vigor",)),
    "attributes.vigor.soakBonus": ("soak", ()),
    "attributes.vigor.bleedOut.modifier": ("bleeding_out", ()),
    "wounds.ignored": ("ignored_wounds", ()),
}
_SCOPES = {
    **dict.fromkeys(("stats.speed.value", "pace", "pace.ground"), ("pace",)),
    **dict.fromkeys(("stats.speed.runningMod", "pace.running.mod"), ("running_total",)),
    **{f"attributes.{name}.die.modifier": (name,) for name in ATTRIBUTES},
    **{f"stats.globalMods.{name}": (name, f"{name}_skills") for name in ATTRIBUTES},
    **{path: (scope,) for path, (scope, _) in TYPED_BONUSES.items()},
    "stats.globalMods.trait": ("traits",),
    "stats.globalMods.attack": ("attack",),
    "stats.globalMods.damage": ("damage",),
    "stats.globalMods.bennyTrait": ("trait_reroll",),
    "stats.globalMods.bennyDamage": ("damage_reroll",),
    "bennies.max": ("starting_bennies",),
}
_ACTOR_NUMBERS = re.compile(
    r"attributes\.\w+\.(?:die\.(?:sides|modifier)|wild-die\.sides)|stats\.size|bennies\.value|wounds\.max"
    r"|powerPoints\.(?:[^.]+\.)?(?:value|max)|stats\.speed\.(?:value|runningDie)|pace\.(?:running\.die|ground|fly|swim|burrow)"
    r"|(?:fatigue|woundsOrFatigue)\.ignored|fatigue\.max"
)
_ITEM_NUMBERS = re.compile(
    r"die\.(?:sides|modifier)|wild-die\.sides|ap|rof|parry|shots|trademark|armor|toughness|bonusDamageDie"
    r"|actions\.(?:dmgMod|traitMod|skillMod)"
)
_ITEM_TEXTS = ("damage", "range", "minStr", "attribute")
_ACTOR_FLAGS = re.compile(r"(?:status\.is|initiative\.has)\w+")
_EDGE_FLAGS = {"flags.swade.ambidextrous": "Ambidextrous", "flags.swade.hardy": "Hardy"}
_UNSET = {"stats.speed.runningDie": 6, "pace.running.die": 6, "bonusDamageDie": 6}
_NEW_PATHS = {"stats.speed.value": "pace.ground", "stats.speed.runningDie": "pace.running.die"}


def apply_changes(actor: Values, items: list[Values], changes: list[Change]) -> list[Change]:
    """It needs the sheet's Edges, and comes before the rest is read. Returns those on Parry, Toughness and armor."""
    draft, on_defences = actor.draft, []
    edge_of = cache(partial(edge_in_force, draft))
    by_name: dict[tuple[str, str] | None, list[Values]] = {None: [actor]}
    for item in items:
        for name in {item.name, item.id, item.text("swid")}:
            by_name.setdefault((item.kind, name), []).append(item)
    for change in changes:
        edge = edge_of(change.owner)
        if edge and USUAL.applied(edge.name) and edge.name in draft.edges and change.key != "bennies.value":
            continue  # The engine applies this Edge itself.
        change = change._replace(owner=edge.name) if edge else change
        if change.mode == "add" and change.number == 0:
            continue
        if change.temporary:
            change.report(draft)
        elif change.item is None and change.key in DEFENCES and not change.conditional:
            on_defences.append(change)
        elif not _as_modifier(change, edge, actor, by_name.get(change.item, [])[:1]):
            targets = by_name.get(change.item, [])[:50]
            if change.conditional or not (targets and all(_on_fields(change, target) for target in targets)):
                change.report(draft)
    return on_defences


def _as_modifier(change: Change, edge: Edge | None, actor: Values, target: list[Values]) -> bool:
    if change.mode != "add" or change.number is None:
        return False
    scopes: tuple[str, ...] = ()
    if change.item is None:
        scopes = _SCOPES.get(change.key, ())
        if change.key == "stats.size" and edge and _builds(edge):
            scopes = ("build",)
    elif change.item[0] == "skill" and change.key == "die.modifier":
        skill = as_skill(skill_name(target[0]) if target else change.item[1])
        scopes = (skill,) if skill else ()
    if scopes:
        when = TYPED_BONUSES[change.key][1] if change.key in TYPED_BONUSES else ()
        add_bonus(
            actor.draft, change.owner, change.number, *scopes, when=(*when, "said") if change.conditional else when
        )
    return bool(scopes)


def _builds(edge: Edge) -> bool:
    """Such as Brawny, whose Size the engine would add a second time."""
    return any("build" in effect.applies_to for effect in edge.effects_with(Detail("major")))


def _on_fields(change: Change, target: Values) -> bool:
    key = change.key
    if change.item and key in _ITEM_TEXTS and change.mode in ("add", "override"):
        target.put(key, target.text(key) + change.value if change.mode == "add" else change.value)
    elif (_ITEM_NUMBERS if change.item else _ACTOR_NUMBERS).fullmatch(key):
        key = _NEW_PATHS.get(key, key) if target.get("pace") else key
        current = as_number(target.get(key) or _UNSET.get(key, 0))
        if current is None or (changed := change.applied_to(current)) is None or abs(changed) > 1_000:
            return False
        target.put(key, max(4, changed) if key.endswith(("die.sides", "Die", ".die")) else changed)
        target.changed.add(key)
    elif change.item is None and _ACTOR_FLAGS.fullmatch(key):
        target.put(key, change.value)
    elif change.item is None and key in _EDGE_FLAGS:
        if change.value.lower() in ("true", "1"):
            target.draft.add_edge(_EDGE_FLAGS[key])
    else:
        return False
    return True
