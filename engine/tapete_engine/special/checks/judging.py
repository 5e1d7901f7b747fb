"""What a check's faces come to, and what its roller makes of that. The rules and the odds both ask here."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tapete_engine.model.special.orders import SpecialOrders
from tapete_engine.special.checks.arithmetic import PARTIAL, Reading, after_save, kept_faces, read_check
from tapete_engine.special.checks.spec import CheckSpec
from tapete_engine.special.checks.verdict import Verdict

GRANTED = Verdict(total=None, outcome="success", succeeded=True)


class Judged(NamedTuple):
    reading: Reading
    verdict: Verdict
    """Its `succeeded` is None while there is a bargain to take or leave."""


def judged(spec: CheckSpec, faces: Sequence[int], save: Callable[[], int]) -> Judged:
    """A skill softens a fumble with the d6 that `save` rolls (F7), or else may rescue a miss (F8)."""
    reading = read_check(kept_faces(faces, spec.swayed), spec.bonus, spec.luck)
    outcome = after_save(save()) if reading.outcome == "fumble" and spec.skilled else reading.outcome
    bargain = reading.outcome == "partial" or (reading.outcome == "miss" and spec.skilled)
    verdict = Verdict(total=reading.total, outcome=outcome)
    return Judged(reading, verdict if bargain else verdict.but(succeeded=verdict.clean))


def bargain_wanted(orders: SpecialOrders, spec: CheckSpec, verdict: Verdict) -> bool | None:
    """What the request or a standing order says to success at a price; None to ask."""
    if not verdict.missed:
        return {"succeed": True, "fail": False}.get(orders.partial)
    return {"always": True, "never": False}.get(orders.skill_rescue) if spec.use_skill is None else spec.use_skill


def taken_by_default(verdict: Verdict) -> bool:
    """A partial is accepted, and a miss is kept."""
    return not verdict.missed


def bargained(verdict: Verdict, *, taken: bool) -> Verdict:
    """A rescued miss counts as a 7 (F3, F8)."""
    if taken and verdict.missed:
        return verdict.but(succeeded=True, total=PARTIAL, outcome="partial", rescued=True)
    return verdict.but(succeeded=taken)
