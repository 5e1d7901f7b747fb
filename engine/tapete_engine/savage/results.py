"""The summaries of the savage verbs."""

from typing import Annotated, Any, Literal

from tapete_engine.base.access import Public, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.savage.events.chase import Maneuver
from tapete_engine.savage.events.rolls import Outcome, ShotOutcome
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.opposed import Contest
from tapete_engine.table.actions import Result
from tapete_engine.table.play import Play
from tapete_engine.table.results import DamageResult


class TraitResult(Result, tag="result.trait"):
    """The summary of a savage trait roll, after any rerolls."""

    kind: Literal["trait"] = "trait"
    character: Annotated[Id | None, Subject()]
    """The id of whoever rolled; null for a bare roll."""
    total: Annotated[int, Public()]
    """The best die, with the modifiers."""
    totals: Annotated[tuple[int, ...], Public()]
    """One for each trait die, in rolled order, after the Wild Die has replaced the lowest (S3)."""
    raises: Annotated[int, Public()]
    """Each full 4 that `total` has beyond the target number."""
    outcome: Annotated[Outcome, Public()]
    """Of `total`. No total saves a critical failure (S4)."""


class OpposedResult(Result, tag="result.opposed"):
    """The summary of a savage opposed roll (S6)."""

    kind: Literal["opposed"] = "opposed"
    character: Annotated[Id | None, Subject()]
    """The id of the actor; null for a bare die."""
    total: Annotated[int, Public()]
    """The actor's, after any rerolls."""
    opposed_total: Annotated[int, Public()]
    """The opponent's, after any rerolls."""
    raises: Annotated[int, Public()]
    """Each full 4 by which the actor won."""
    outcome: Annotated[Outcome, Public()]
    """The actor's."""


class Shot(Guarded):
    """One skill die that had a target, or one victim of a blast."""

    target: Annotated[Id, Subject()]
    """Who was struck, which is the fanatic if one stepped in."""
    total: Annotated[int, Public()]
    """The skill die, with its modifiers."""
    outcome: Annotated[ShotOutcome, Public()]
    """A `raise` is a hit that adds a d6 to the damage (S39)."""
    damage: Annotated[int | None, Public()] = None
    """Before Toughness; null on a miss."""
    wounds: Annotated[int, Public()] = 0
    """After Soak, not capped."""
    soaked: Annotated[int, Public()] = 0
    """The wounds that a Soak cancelled."""


class SavageAttackResult(Result, tag="result.savage_attack"):
    """The summary of a savage attack."""

    kind: Literal["savage_attack"] = "savage_attack"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    critical_failure: Annotated[bool, Public()]
    """The attack roll was one, so nothing hits its mark (S4)."""
    shots: Annotated[tuple[Shot, ...], Inside()] = ()
    """In the order that they were settled. While a decision is open, more may follow."""


class CastResult(Result, tag="result.cast"):
    """The summary of a casting."""

    kind: Literal["cast"] = "cast"
    caster: Annotated[Id, Subject()]
    """A character's id."""
    power: Annotated[str, Public()]
    """Its English name."""
    total: Annotated[int | None, Public()] = None
    """The casting roll, after any rerolls. Null if a missed touch or a Dispel came before it."""
    raises: Annotated[int, Public()] = 0
    """Each full 4 that `total` has beyond 4."""
    outcome: Annotated[Outcome, Public()]
    """Of the activation (P3). A critical failure is Backlash."""
    spent: Annotated[int | None, SecretOf("caster")] = None
    """The power points that it cost. Null when the caster's numbers are secret."""
    running_power: Annotated[Id | None, SecretOf("caster")] = None
    """Its id in the caster's `running_powers`, if it lasts."""
    shots: Annotated[tuple[Shot, ...], Inside()] = ()
    """One for each target. A `miss` is that it missed, was warded off or was resisted."""


class ManeuverResult(Result, tag="result.maneuver"):
    """The summary of a chase maneuver."""

    kind: Literal["maneuver"] = "maneuver"
    character: Annotated[Id, Subject()]
    """The id of the group's leader."""
    maneuver: Annotated[Maneuver, Public()]
    """Which of C9 to C16."""
    total: Annotated[int | None, Public()] = None
    """The maneuvering roll (C5). Null for `drop_back`, which has none."""
    outcome: Annotated[Outcome, Public()]
    """Of the roll; for `ram` and `force`, of the contest."""
    raises: Annotated[int, Public()] = 0
    """Each full 4 beyond a success."""
    opposed_total: Annotated[int | None, Public()] = None
    """The rival's roll against a `ram` or `force`; otherwise null."""
    damage: Annotated[int | None, Public()] = None
    """What a ram deals; null unless one was won."""
    return_damage: Annotated[int | None, Public()] = None
    """What the rammer takes; null unless a ram was won."""


def report_roll(play: Play, character: str | None, roll: TraitRoll) -> None:
    play.report(
        TraitResult(character=character, total=roll.total, totals=roll.totals, raises=roll.raises, outcome=roll.outcome)
    )


def contest_fields(contest: Contest) -> dict[str, Any]:
    return {name: getattr(contest, name) for name in ("total", "opposed_total", "raises", "outcome")}


def report_contest(play: Play, character: str | None, contest: Contest) -> None:
    play.report(OpposedResult(character=character, **contest_fields(contest)))


def report_harm(play: Play, slot: int | None, **harm: int | str) -> None:
    """Put what a blow did in the summary. The slot is its shot, or 1 for a ram's return."""
    if slot is None:
        return
    match result := play.action.result:
        case SavageAttackResult() | CastResult():
            shots = result.shots
            play.report(result.but(shots=(*shots[:slot], shots[slot].but(**harm), *shots[slot + 1 :])))
        case DamageResult():
            play.report(result.but(**harm))
        case ManeuverResult() if "damage" in harm:
            play.report(result.but(**{"return_damage" if slot else "damage": harm["damage"]}))


def report_shot(play: Play, shot: Shot) -> int | None:
    """Returns its slot; None when the attack is only part of another action."""
    if not isinstance(result := play.action.result, SavageAttackResult | CastResult):
        return None
    play.report(result.but(shots=(*result.shots, shot)))
    return len(result.shots)


def report_maneuver(play: Play, leader: str, maneuver: Maneuver, roll: TraitRoll) -> None:
    play.report(
        ManeuverResult(character=leader, maneuver=maneuver, total=roll.total, outcome=roll.outcome, raises=roll.raises)
    )
