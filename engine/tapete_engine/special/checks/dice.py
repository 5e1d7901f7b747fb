"""Rolling a check's dice."""

from typing import NamedTuple

from tapete_engine.dice.traced import Die, Role, labelled
from tapete_engine.special.checks.arithmetic import after_save, dropped_index, may_be_rescued, passes, read_check
from tapete_engine.special.checks.spec import CheckSpec
from tapete_engine.special.events.rolls import CheckOutcome, CheckRolled
from tapete_engine.table.play import Play


class Rolled(NamedTuple):
    total: int
    outcome: CheckOutcome
    may_be_rescued: bool
    succeeded: bool | None


def roll_swayed(play: Play, role: Role, count: int, swayed: int) -> tuple[Die, ...]:
    """`count` d6, or one more with the worst or the best dropped (F5)."""
    dice = [play.chance.roll(role, 6) for _ in range(count + abs(swayed))]
    dropped = dropped_index([die.total for die in dice], swayed)
    return tuple(die.but(kept=False) if index == dropped else die for index, die in enumerate(dice))


def roll_dice(play: Play, spec: CheckSpec, targets: tuple[str, ...] = (), to_pass: int | None = None) -> Rolled:
    """With `to_pass` it is a side check."""
    dice = roll_swayed(play, "check", 2, spec.swayed)
    reading = read_check([die.total for die in dice if die.kept], spec.bonus, spec.luck)
    outcome = reading.outcome
    if outcome == "fumble" and spec.skilled:
        dice += (play.chance.roll("save", 6),)
        outcome = after_save(dice[-1].total)
    succeeded = None if to_pass is None else passes(reading, to_pass)
    play.emit(
        CheckRolled(
            character=spec.character,
            targets=targets,
            purpose=spec.purpose,
            attribute=spec.attribute,
            skill=spec.skill if spec.skilled else None,
            skill_declared=spec.declared_skill,
            dice=dice,
            modifiers=(
                *spec.modifiers,
                *labelled([("lucky_doubles", reading.luck_added)], declared=spec.declared_luck),
            ),
            advantages=spec.advantages,
            disadvantages=spec.disadvantages,
            total=reading.total,
            outcome=outcome,
            succeeded=succeeded,
        )
    )
    return Rolled(reading.total, outcome, may_be_rescued(reading, skilled=spec.skilled), succeeded)


def side_check(play: Play, spec: CheckSpec, to_pass: int) -> bool:
    """A check that a tag calls for. It asks nothing, and earns no XP (F4)."""
    return bool(roll_dice(play, spec, to_pass=to_pass).succeeded)
