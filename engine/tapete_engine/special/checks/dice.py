"""Rolling a check's dice."""

from typing import NamedTuple

from tapete_engine.dice.traced import Die, Role, labelled
from tapete_engine.special.checks.arithmetic import dropped_index, passes
from tapete_engine.special.checks.judging import judged
from tapete_engine.special.checks.spec import CheckSpec
from tapete_engine.special.checks.verdict import Verdict
from tapete_engine.special.events.rolls import CheckRolled
from tapete_engine.table.play import Play


class Rolled(NamedTuple):
    verdict: Verdict
    succeeded: bool | None


def roll_swayed(play: Play, role: Role, count: int, swayed: int) -> tuple[Die, ...]:
    """`count` d6, or one more with the worst or the best dropped (F5)."""
    dice = [play.chance.roll(role, 6) for _ in range(count + abs(swayed))]
    dropped = dropped_index([die.total for die in dice], swayed)
    return tuple(die.but(kept=False) if index == dropped else die for index, die in enumerate(dice))


def roll_dice(play: Play, spec: CheckSpec, targets: tuple[str, ...] = (), to_pass: int | None = None) -> Rolled:
    """With `to_pass` it is a side check."""
    dice = list(roll_swayed(play, "check", 2, spec.swayed))

    def save() -> int:
        dice.append(play.chance.roll("save", 6))
        return dice[-1].total

    reading, verdict = judged(spec, [die.total for die in dice], save)
    succeeded = None if to_pass is None else passes(reading, to_pass)
    play.emit(
        CheckRolled(
            character=spec.character,
            targets=targets,
            purpose=spec.purpose,
            attribute=spec.attribute,
            skill=spec.skill if spec.skilled else None,
            skill_declared=spec.declared_skill,
            dice=tuple(dice),
            modifiers=(
                *spec.modifiers,
                *labelled([("lucky_doubles", reading.luck_added)], declared=spec.declared_luck),
            ),
            advantages=spec.advantages,
            disadvantages=spec.disadvantages,
            total=reading.total,
            outcome=verdict.outcome,
            succeeded=succeeded,
        )
    )
    return Rolled(verdict, succeeded)


def side_check(play: Play, spec: CheckSpec, to_pass: int) -> bool:
    """A check that a tag calls for. It asks nothing, and earns no XP (F4)."""
    return bool(roll_dice(play, spec, to_pass=to_pass).succeeded)
