"""An imported sheet as a player's, as a secret, and as the new version of a character who is in play."""

from tapete_engine.model.either import Rules
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.weapon import MAX_WEAPONS, SavageWeapon
from tapete_engine.savage.stats import parry, starting_bennies, toughness
from tapete_engine.table.state import TableState

MAX_NOTES = 10_000
_WITH_NOTES = ("weapons", "items", "powers")
# Every other field says how the character stands in play, or is the table's own, and an update leaves it alone.
_THE_FILES = (
    *("attributes", "skills", "skill_names", "skill_attributes", "edges", "modifiers", "powers", "max_power_points"),
    *("pace", "running_die", "size", "scale", "parry", "toughness", "shield"),
    *("armor", "armor_at", "armor_min_strength", "heavy_armor"),
)
_THE_FILES_IF_GIVEN = ("name", "wild_card", "player", "items", "money", "advances", "max_wounds", "notes")


def as_a_players(sheet: SavageSheet, rules: Rules) -> SavageSheet:
    """A printed Parry or Toughness that the sheet's traits explain is dropped, so that it follows later advances."""
    state = TableState(rules=rules)
    sheet = sheet.but(player=True, wild_card=True)
    for field, value in (("parry", parry), ("toughness", toughness)):
        if value(state, derived := sheet.but(**{field: None})) == value(state, sheet):
            sheet = derived
    return sheet.but(bennies=starting_bennies(state, sheet, player=True))


def prose_of(sheet: SavageSheet) -> str:
    owned = (one for field in _WITH_NOTES for one in getattr(sheet, field))
    others = (f"{one.name or one.id}: {one.notes}" for one in owned if one.notes not in sheet.notes)
    return "\n".join(filter(None, (sheet.gm_notes, sheet.notes, *others)))


def with_prose_for_the_gm(sheet: SavageSheet) -> SavageSheet:
    """Players would otherwise read it on a reveal."""
    bare = {field: tuple(one.but(notes="") for one in getattr(sheet, field)) for field in _WITH_NOTES}
    return sheet.but(notes="", gm_notes=prose_of(sheet)[:MAX_NOTES], **bare)


def updated(before: SavageSheet, new: SavageSheet) -> SavageSheet:
    """The file says what the character is, and the table what has happened to them."""
    secrets = {"hidden": before.hidden or new.hidden, "secret_stats": before.secret_stats or new.secret_stats}
    if any(secrets.values()) and not before.player:
        new = with_prose_for_the_gm(new)
    changes = {field: getattr(new, field) for field in _THE_FILES}
    changes |= {field: value for field in _THE_FILES_IF_GIVEN if (value := getattr(new, field))}
    if new.player and not before.player:
        changes["bennies"] = new.bennies
    known = set(before.gm_notes.split("\n"))
    told = (line for line in new.gm_notes.split("\n") if line not in known)
    weapons = _weapons(before, new)
    ids = {weapon.id for weapon in weapons}
    changes["items"] = tuple(item for item in changes.get("items", before.items) if item.id not in ids)
    return before.but(
        **changes,
        **secrets,
        weapons=weapons,
        power_points=_power_points(before, new),
        gm_notes="\n".join(filter(None, (before.gm_notes, *told)))[:MAX_NOTES],
    )


def _power_points(before: SavageSheet, new: SavageSheet) -> int:
    if not (before.powers or before.max_power_points):
        return new.power_points
    return before.power_points if new.max_power_points is None else min(before.power_points, new.max_power_points)


def _weapons(before: SavageSheet, new: SavageSheet) -> tuple[SavageWeapon, ...]:
    held = {weapon.id: weapon for weapon in before.weapons}
    listed = [_as_it_stands(held.pop(weapon.id), weapon) if weapon.id in held else weapon for weapon in new.weapons]
    return (*listed, *(weapon for weapon in held.values() if weapon.for_the_scene))[:MAX_WEAPONS]


def _as_it_stands(held: SavageWeapon, listed: SavageWeapon) -> SavageWeapon:
    ammo = listed.ammo if held.ammo is None or listed.capacity is None else min(held.ammo, listed.capacity)
    return listed.but(ammo=ammo, state=held.state, tags=held.tags)
