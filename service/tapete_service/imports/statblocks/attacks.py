"""Tells a weapon or a natural attack from the other things that have dice, and says how it is used."""

import re
from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.catalogue import WHOLE
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_service.imports.draft import Draft, id_from
from tapete_service.imports.text import masked, plain, quoted, trimmed
from tapete_service.imports.weapons import read_weapon, weapon_stats

_HAND_OR_THROWN = "spear|dagger|knife|knives|axe|hatchet|tomahawk|trident|lanza|daga|cuchillo|punal|hacha|tridente"
_BOW = "(?:long|short|cross)?bow|arco|ballesta"
_GRENADE = "grenade|dynamite|molotov|bomb|granada|dinamita|bomba"
_BREATHS = "breath(?:e|ing)?|aliento|halito|soplo"
_SHOTGUN = "shotgun|scattergun|escopeta|recortada"
ARMS = re.compile(
    rf"\b(?:{_HAND_OR_THROWN}|{_BOW}|{_GRENADE}|\w*sword|sab(?:er|re)|rapier|katana|mace|club|\w*hammer|flail|halberd"
    r"|javelin|sling|whip|pistol|revolver|rifle|carbine|musket|\w*gun|smg|flamethrower|blaster|cannon|espada|sable"
    r"|cimitarra|maza|garrote|porra|martillo|alabarda|jabalina|honda|latigo|pistola|fusil|carabina|escopeta|subfusil"
    r"|ametralladora|lanzallamas|canon)(?:e?s)?\b"
)
_LIMBS = re.compile(
    rf"\b(?:{_BREATHS}|bite|claw|talon|fang|tusk|horn|antler|beak|sting|stinger|tail|tentacle|pincer|mandible|slam|bash"
    r"|fist|punch|kick|gore|stomp|trample|touch|spit|hoof|hooves|lash|strike|attack|mordisco|mordedura|garra|zarpa"
    r"|zarpazo|colmillo|cuerno|cornada|pico|picotazo|aguijon|cola|coletazo|tentaculo|pinza|puno|punetazo|golpe|coz"
    r"|patada|pisoton|embestida|toque|escupitajo|ataque)(?:e?s)?\b"
)
_ADDS_TO_OTHERS = re.compile(
    r"\b(?:sneak|surprise|extra|additional|bonus|adds?|furtivo|sorpresa|adicional|anade|suma)\b"
)
_COUNTED = re.compile(
    r"\b(?:loot|treasure|coins?|gold|money|number|appearing|group|pack|duration|days?|rounds?|doses?|uses|sanity|botin"
    r"|tesoro|monedas?|oro|dinero|numero|grupo|manada|duracion|dias?|rondas?|dosis|usos|cordura|heal\w*|cura\w*)\b"
)
_LAUNCHER = re.compile(r"\b(?:launcher|lanzador|rifle|gun)\b")
_BRACKET = re.compile(r"\(_*\)")
_INLINE_STATS = re.compile(r": | (?=(?:str|fue) ?\+|[0-9]+d[0-9]|[0-9]+/[0-9]+/)")
_THROWING_SKILLS = ("throwing", "lanzar", "arrojar")
# Abilities that do more than give a weapon, under the ids by which the catalogue finds that weapon.
_WITH_A_RULE = ("horns", "cuernos", "tentacles", "tentaculos")


def _has(words: str, name: str) -> bool:
    return bool(re.search(rf"\b(?:{words})s?\b", plain(name)))


def name_and_numbers(item: str) -> tuple[str, str]:
    """Cut where its numbers begin, so that `Colt (.45) (2d6+1)` keeps its calibre. With none, all is name."""
    words = masked(item)
    for cut in sorted(found.start() for found in (*_BRACKET.finditer(words), *_INLINE_STATS.finditer(words)))[:5]:
        if weapon_stats(item[cut:].partition(")")[0]).keys() - {"notes", "thrown", "double_barreled"}:
            return item[:cut], item[cut:]
    return item, ""


def read_attack(draft: Draft, name: str, text: str, *, carried: bool, listed: bool, **fields: Any) -> bool:
    """Whether it was a weapon. `carried` is for gear, and `listed` for that and abilities, but not any other label."""
    name, words = trimmed(name).rstrip(" -–—"), plain(name)
    attacks = bool(ARMS.search(words) or _LIMBS.search(words))
    in_prose = attacks and listed and not _ADDS_TO_OTHERS.search(plain(f"{name} {text}").partition(".")[0])
    stats, remarks, bare_dice = read_weapon(text.strip(" :"), opening=not carried, in_prose=in_prose)
    if "damage" not in stats and listed and stats.get("template") == "cone":
        stats, remarks, bare_dice = read_weapon(text.strip(" :"), in_prose=True)
    if "damage" not in stats:
        if "range" in stats:
            draft.warn(
                Phrase("{name} has a range and no damage that can be read; it is only in the notes.", name=quoted(name))
            )
        return False
    flat = not re.search("d[0-9]", stats["damage"]) and "range" not in stats
    if not attacks and (bare_dice or flat) and (not listed or _COUNTED.search(plain(f"{name} {text}"))):
        return False
    could_harm = carried or harm_traits_in(name)
    if not attacks and bare_dice and (not could_harm or re.match("1?d", stats["damage"])):
        draft.warn(Phrase("the dice of {name} were not taken for damage; they are in the notes.", name=quoted(name)))
        return False
    if "range" in stats:
        stats = handling_of(name, stats) | stats
        check_shotgun(draft, name, stats)
    elif _has(_BREATHS, name) or (stats.get("template") == "cone" and not carried):
        stats |= _breath(draft, name, text, stats)
    elif not stats.get("area") and not re.search("str|fue", stats["damage"]):
        draft.warn(Phrase("{name} has no range, so it attacks in melee.", name=quoted(name)))
    elif stats.pop("thrown", None) or (stats.get("area") and _has(_GRENADE, name)):
        draft.warn(Phrase("{name} has no range, so it cannot be thrown.", name=quoted(name)))
    elif stats.get("template") in ("cone", "stream") and not re.search("str|fue", stats["damage"]):
        stats["skill"] = "shooting" if carried else "athletics"
    if not carried and (bare := name.partition(" (")[0]) and id_from(bare, "") in _WITH_A_RULE:
        draft.add_edge(name)
        name = bare
    if remarks:
        draft.leave_unapplied(f"{name}: {remarks}")
    if harms := harm_traits_in(name if carried else f"{name} {remarks if len(remarks) < 20 else ''}"):
        stats.setdefault("traits", [harm for harm in harms if harm not in ("head", "light", "poison")][:4])
    draft.add_weapon(name, stats | fields)
    return True


def handling_of(name: str, stats: dict[str, Any]) -> dict[str, Any]:
    """What a ranged weapon's name says, where Strength in its damage would mislead."""
    said = weapon_stats(name)
    handling: dict[str, Any] = {field: True for field in ("thrown", "double_barreled") if field in said}
    if _has(_GRENADE, name) and not _LAUNCHER.search(plain(name)):
        return handling | {"thrown": True}
    if not re.search("str|fue", stats["damage"]):
        return handling
    if _has(_BOW, name):
        return handling | {"thrown": False}
    in_hand = "reach" in stats or "parry" in stats or (_has(_HAND_OR_THROWN, name) and "thrown" not in said)
    return handling | {"melee": in_hand}


def check_shotgun(draft: Draft, name: str, stats: dict[str, Any]) -> None:
    """Books that print only the damage at Short range look like those that mean it at every range."""
    if stats["damage"] == "3d6" and "range" in stats and _has(_SHOTGUN, name):
        draft.warn(Phrase("{name} does 3d6 at every range; for a shotgun's rules, write 1-3d6.", name=quoted(name)))


def is_a_breath(name: str) -> bool:
    return _has(_BREATHS, name)


def _breath(draft: Draft, name: str, text: str, stats: dict[str, Any]) -> dict[str, Any]:
    """A weapon that works at any table. Under the id `breath` it stands in for the one that the ability would give."""
    cone = {"area": True, "template": stats.get("template", "cone"), "skill": "athletics", "natural": True}
    cone["traits"] = harm_traits_in(f"{name} {text}")[:1]
    if "breath" in draft.weapons or not _has(_BREATHS, name):
        return cone
    taken = WHOLE.read(name)
    draft.add_edge(name if taken and taken.edge.weapon else "Breath Weapon")
    return cone | {"id": "breath"}


def use_throwing_skill(draft: Draft) -> None:
    """Older editions have a skill of its own for what Athletics now does."""
    if skill := next((one for one in _THROWING_SKILLS if one in draft.skills), None):
        draft.fields.setdefault("skill_attributes", {}).setdefault(skill, "agility")
        thrown = [weapon for weapon in draft.weapons.values() if weapon.is_thrown and not weapon.skill]
        draft.weapons |= {weapon.id: weapon.but(skill=skill) for weapon in thrown}
