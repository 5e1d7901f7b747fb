"""Which of a character's situational Edges and Hindrances a request could call on."""

from collections.abc import Mapping
from typing import Any

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.weapons import find_weapon
from tapete_engine.savage.effects.arcana import casting_skill
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.rolls import Purpose
from tapete_engine.savage.rolls.modifiers import scopes_of
from tapete_engine.table.play import Play

# The actions that take `situations`, with why they roll, and which trait unless the request names a skill.
_ROLLS: dict[str, tuple[Purpose, str]] = {
    "test": ("test", "taunt"),
    "support": ("support", "athletics"),
    "inspire": ("support", "battle"),
    "grapple": ("grapple", "athletics"),
    "escape": ("escape", "athletics"),
    "heal": ("healing", "healing"),
    "stabilize": ("healing", "healing"),
    "treat_poison": ("healing", "healing"),
    "ease_craving": ("healing", "healing"),
    "rig": ("roll", "repair"),
    "study": ("roll", "smarts"),
    "roll": ("roll", "notice"),
}
_MANNER_OF: dict[Purpose, str] = {"test": "in_test", "grapple": "in_grapple", "escape": "in_grapple"}
_MANNERS = frozenset(("melee", "ranged", *_MANNER_OF.values()))


def situations_for(play: Play, sheet: SavageSheet, request: Mapping[str, Any]) -> tuple[str, ...]:
    if not (effects := effects_of(play.state, sheet)).situations:
        return ()
    if "weapon" in request:
        weapon = find_weapon(play, sheet, request["weapon"]).weapon
        weapon = weapon.in_melee if request.get("options", {}).get("use") == "melee" else weapon
        damage = ("damage", "ranged_damage" if weapon.ranged else "melee_damage")
        scopes = {*scopes_of(sheet, weapon.attack_skill, "attack"), *damage, "by_sight"}
        manner = "ranged" if weapon.ranged else "melee"
    elif "caster" in request or request.get("action") == "cast":
        scopes, manner = set(scopes_of(sheet, request.get("skill") or casting_skill(sheet) or "smarts", "cast")), ""
    elif rolled := _ROLLS.get(request.get("action", "")):
        purpose, trait = rolled
        # The skill that is studied is not the one that is rolled.
        trait = trait if request["action"] == "study" else request.get("skill", trait)
        scopes = set(scopes_of(sheet, trait, purpose))
        manner = _MANNER_OF.get(purpose, "")
    elif request.get("action") == "move":
        scopes, manner = {"pace", "square_cost", "athletics"}, ""
    else:
        return ()
    situational = effects.situations_given(true=frozenset({manner}), false=_MANNERS - {manner})
    return tuple(edge for edge, bears_on in situational.items() if not scopes.isdisjoint(bears_on))


def situations_against(play: Play, target: SavageSheet) -> tuple[str, ...]:
    """A target's own, which an attack on it could call on."""
    theirs = effects_of(play.state, target).situations
    return tuple(edge for edge, scopes in theirs.items() if "attacks_against" in scopes or "damage_against" in scopes)
