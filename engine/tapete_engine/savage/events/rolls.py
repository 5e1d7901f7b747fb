"""Events that tell of dice."""

from typing import Annotated, Literal

from tapete_engine.base.access import Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.dice.traced import Die, Modifiers, only_declared
from tapete_engine.model.map import Square
from tapete_engine.table.event import Event

Outcome = Literal["critical_failure", "failure", "success", "raise"]
ShotOutcome = Literal["miss", "hit", "raise"]
Purpose = Literal[
    "roll",
    "attack",
    "soak",
    "incapacitation",
    "bleeding_out",
    "shaken",
    "stunned",
    "knockout",
    "keep_weapon",
    "evade",
    "interrupt",
    "support",
    "test",
    "grapple",
    "escape",
    "oppose",
    "jump",
    "healing",
    "natural_healing",
    "maneuver",
    "control",
    "vehicle_soak",
    "poison",
    "paralysis",
    "stun",
    "resist_fatigue",
    "rage",
    "cast",
    "resist_power",
    "fear",
    "heart_attack",
]


class TraitRolled(Event):
    """A trait roll, or a reroll of one."""

    type: Literal["trait_rolled"] = "trait_rolled"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolls; null for a bare roll."""
    trait: Annotated[str | None, Public()]
    """The attribute or skill, in English; null if a bare roll names none."""
    purpose: Annotated[Purpose, Public()]
    """What it is rolled for. `roll` is the verb, and `oppose` the defender's half of an opposed roll."""
    target: Annotated[Id | None, Subject()] = None
    """Whose Parry, range and cover are in the roll."""
    dice: Annotated[tuple[Die, ...], SecretOf("character")] = ()
    """The trait dice, then any Wild Die or confirming die. Empty when the roller's numbers are secret."""
    modifiers: Annotated[Modifiers, SecretOf("character"), SecretOf("target", instead=only_declared)] = ()
    """Added to every die. Empty when the roller's numbers are secret, and only the declared when the target's are."""
    target_number: Annotated[int | None, SecretOf("target")] = None
    """What a success needs. Null for the actor's half of an opposed roll, and when the target's numbers are secret."""
    total: Annotated[int, Public()]
    """The best die, with the modifiers."""
    totals: Annotated[tuple[int, ...], Public()]
    """One for each trait die, in rolled order, after the Wild Die has replaced the lowest (S3)."""
    outcome: Annotated[Outcome, Public()]
    """Of `total`. In an attack, `shot_resolved` judges each die; in an opposed roll, `contest_decided` has the
    winner."""
    raises: Annotated[int, Public()]
    """Each full 4 that `total` has beyond a success."""
    reroll: Annotated[int, Public()] = 0
    """0 for the first roll, 1 for the first reroll."""
    kept: Annotated[bool, Public()] = True
    """False for a reroll that was no better."""
    free_reroll: Annotated[str | None, SecretOf("character")] = None
    """The Edge that made this reroll free (G2). Null when the roller's numbers are secret."""


class ContestDecided(Event):
    """Both halves of an opposed roll are in (S6)."""

    type: Literal["contest_decided"] = "contest_decided"
    character: Annotated[Id | None, Subject()]
    """The id of the actor; null for a bare die."""
    opponent: Annotated[Id | None, Subject()]
    """The id of the defender; null for a bare die."""
    purpose: Annotated[Purpose, Public()]
    """What the actor rolled for."""
    total: Annotated[int, Public()]
    """The actor's, after any rerolls."""
    opposed_total: Annotated[int, Public()]
    """The defender's, after any rerolls."""
    outcome: Annotated[Outcome, Public()]
    """The actor's."""


class DiceTableRolled(Event):
    """A roll on one of the game's tables."""

    type: Literal["dice_table_rolled"] = "dice_table_rolled"
    dice_table: Annotated[Literal["injury", "out_of_control", "critical_hit", "mishap", "last_chance"], Public()]
    """Those of S45, C20, C21 and C6, in that order, and the die of one who cheats death."""
    target: Annotated[Id, Subject()]
    """The id of the character or vehicle that the result befalls."""
    dice: Annotated[tuple[Die, ...], Public()]
    """The table's dice, then any die that picks within the row."""
    result: Annotated[str, Public()]
    """The entry that came up, such as `leg` or `guidance`."""


class ShotResolved(Event):
    """One skill die was judged against its target."""

    type: Literal["shot_resolved"] = "shot_resolved"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    target: Annotated[Id, Subject()]
    """The id of the character or vehicle that the die was aimed at."""
    modifiers: Annotated[Modifiers, SecretOf("attacker"), SecretOf("target", instead=only_declared)] = ()
    """All that count against this target. Empty when the attacker's numbers are secret, and only the declared when the
    target's are."""
    target_number: Annotated[int | None, SecretOf("target")] = None
    """Parry in melee, and otherwise 4. Null when the target's numbers are secret."""
    total: Annotated[int, Public()]
    """The die, with the modifiers."""
    outcome: Annotated[ShotOutcome, Public()]
    """A `raise` is a hit that adds a d6 to the damage (S39)."""
    wild_die: Annotated[bool, Public()]
    """The Wild Die stood in for the skill die."""


class HitRedirected(Event):
    """A fanatic (S47) or a bystander (S34) is struck in the target's place."""

    type: Literal["hit_redirected"] = "hit_redirected"
    character: Annotated[Id, Subject()]
    """The id of whoever is struck."""
    target: Annotated[Id, Subject()]
    """The id of whoever the attack was meant for."""
    reason: Annotated[Literal["fanatic", "bystander"], Public()]
    """A `fanatic` takes a hit, and a `bystander` a miss."""


class BlastDeviated(Event):
    """An area attack missed (S33)."""

    type: Literal["blast_deviated"] = "blast_deviated"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    dice: Annotated[tuple[Die, ...], Public()]
    """Those for the distance, then the d12 for the direction."""
    squares: Annotated[float, Public()]
    """How far from its mark the blast lands."""
    clock_direction: Annotated[int, Public()]
    """As on a clock face, with 12 straight on."""
    lands_at: Annotated[Square | None, Public()] = None
    """On a map, the square where it comes down (M12)."""
