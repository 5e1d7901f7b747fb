"""From faces to an outcome, with no dice rolled here (F1, F5 to F7)."""

from collections.abc import Sequence
from typing import NamedTuple

from tapete_engine.special.events.rolls import CheckOutcome

PARTIAL, SUCCESS, CRITICAL = 7, 10, 13


class Reading(NamedTuple):
    total: int
    outcome: CheckOutcome
    luck_added: int = 0


def sway(advantage: object, disadvantage: object) -> int:
    """1, −1 or 0: any number of each cancel, and they never stack (F5)."""
    return bool(advantage) - bool(disadvantage)


def dropped_index(faces: Sequence[int], swayed: int) -> int | None:
    """Which of the dice does not count: the lowest with advantage, the highest with disadvantage."""
    return faces.index(min(faces) if swayed > 0 else max(faces)) if swayed else None


def kept_faces(faces: Sequence[int], swayed: int) -> tuple[int, ...]:
    dropped = dropped_index(faces, swayed)
    return tuple(face for index, face in enumerate(faces) if index != dropped)


def outcome_of(total: int) -> CheckOutcome:
    if total >= SUCCESS:
        return "critical" if total >= CRITICAL else "success"
    return "partial" if total >= PARTIAL else "miss"


def read_check(kept: Sequence[int], bonus: int, luck: int) -> Reading:
    """`kept` is the two dice that count, and `bonus` the attribute with every modifier."""
    total = sum(kept) + bonus
    if kept[0] != kept[1] or luck == 0:
        return Reading(total, outcome_of(total))
    if luck < 0:
        return Reading(total, "fumble")
    return Reading(total + luck, "critical" if total + luck >= PARTIAL else "miss", luck)


def after_save(face: int) -> CheckOutcome:
    """What a skill's d6 makes of a fumble (F7)."""
    return "miss" if face >= 4 else "fumble"


def passes(reading: Reading, target: int) -> bool:
    """A side check. Doubles decide it as they do any other check."""
    return reading.outcome != "fumble" and (
        reading.total >= target or (reading.luck_added > 0 and reading.outcome == "critical")
    )
