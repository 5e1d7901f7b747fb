"""The rolls and attacks that both games tell alike."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, SecretOf, Subject
from tapete_engine.base.frozen import Flag, Id
from tapete_engine.dice.traced import Die, Modifiers
from tapete_engine.model.map import Square
from tapete_engine.model.savage.sheet import Location
from tapete_engine.model.special.gear import Fire
from tapete_engine.table.event import Event


class NotationRolled(Event):
    """Dice were rolled from notation. A line of several rolls has one of these for each."""

    type: Literal["notation_rolled"] = "notation_rolled"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolls, if the request named one."""
    notation: Annotated[str, Public()]
    """What was rolled, without its comment."""
    comment: Annotated[str, Public()] = ""
    """The roller's own words around the dice; empty if there were none."""
    dice: Annotated[tuple[Die, ...], Public()]
    """Every die, dropped ones included."""
    total: Annotated[int, Public()]
    """The sum, or the best of several results."""
    totals: Annotated[tuple[int, ...], Public()]
    """Each separate result, in rolled order."""
    outcome: Annotated[Literal["critical_failure", "failure", "success", "raise"] | None, Public()] = None
    """For notation that has a target or a Wild Die; otherwise null."""
    raises: Annotated[int | None, Public()] = None
    """How many the best result has; null when the notation has no target."""
    counts_successes: Annotated[Flag, Public()] = False
    """Present, and true, when each total is a number of successes."""


class AttackDeclared(Event):
    """An attack begins. Its rolls follow, under the same `action_id`."""

    type: Literal["attack_declared"] = "attack_declared"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    weapon: Annotated[Id, Public()]
    """Its id, on the attacker's sheet or their vehicle's, or `unarmed`."""
    weapon_name: Annotated[str, Public()]
    """Its name, or else its id."""
    targets: Annotated[tuple[Id, ...], Subject()]
    """The ids of characters or vehicles, in the order listed. With `at_square`, those in sight there, if any."""
    at_square: Annotated[Square | None, Public()] = None
    """The request's `at`: the square of the map that an area attack is aimed at (M11)."""
    rof: Annotated[int | None, SecretOf("attacker")] = None
    """Savage: how many skill dice are rolled (S31, S54). Null when the attacker's numbers are secret."""
    called_shot: Annotated[Location | None, Public()] = None
    """Savage: where it is aimed (S25)."""
    free: Annotated[bool, Public()] = False
    """Savage: it is a free attack on someone who leaves melee (S21)."""
    fire: Annotated[Fire | None, Public()] = None
    """Special: how the weapon is fired. All but `single` hit an area (F18, F19, F21)."""


class DamageRolled(Event):
    """A damage roll, or a reroll of one."""

    type: Literal["damage_rolled"] = "damage_rolled"
    attacker: Annotated[Id | None, Subject()]
    """The id of whoever deals it; null when no character does, as in `apply-damage`."""
    targets: Annotated[tuple[Id, ...], Subject()]
    """The ids of those that it is for. Savage damage is rolled for each target apart."""
    dice: Annotated[tuple[Die, ...], SecretOf("attacker")] = ()
    """In the order written, then any bonus dice. Empty when the attacker's numbers are secret."""
    modifiers: Annotated[Modifiers, SecretOf("attacker")] = ()
    """With the formula's fixed part. Empty when the attacker's numbers are secret."""
    total: Annotated[int, Public()]
    """Before Toughness or DR."""
    reroll: Annotated[int, Public()] = 0
    """0 for the first roll, 1 for the first reroll."""
    kept: Annotated[bool, Public()] = True
    """False for a savage reroll that was no better (S10). A special reroll always stands (F27)."""
