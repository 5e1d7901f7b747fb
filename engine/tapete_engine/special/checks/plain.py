"""The special side of the `roll` verb."""

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.either import Sheet
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.special.checks.choices import roll_check
from tapete_engine.special.checks.spec import declare_check
from tapete_engine.special.checks.verdict import Attempt, Verdict
from tapete_engine.special.lookup import ordered_fight_of, special
from tapete_engine.special.requests import CheckFields
from tapete_engine.special.results import SpecialRollResult
from tapete_engine.special.tasks import find_open_task
from tapete_engine.special.turns.points import agreed_cost, remember_weapon, spend_points
from tapete_engine.table.actions import Steps
from tapete_engine.table.play import Play
from tapete_engine.table.tasks import advance_task


def check(play: Play, roller: Sheet | None, request: CheckFields, task_id: str | None = None) -> Steps:
    """Many checks are reactions, so one is an action of the turn only for a task, or when it is given a cost."""
    sheet = special(roller) if roller else None
    task = find_open_task(play, task_id) if task_id else None
    if task and not sheet:
        play.require_gm(Phrase("attempt an extended action with no character"))
    spec = declare_check(play, sheet, request, task)
    if sheet and (task or request.action_points):
        spend_points(play, sheet, agreed_cost(play, task.action_points if task else 0, request.action_points))
    elif sheet:
        play.require(not sheet.has("dead"), "cannot_act", Phrase("{who} is dead.", who=sheet.label))
        if not ordered_fight_of(play, sheet.id):
            remember_weapon(play, sheet.id, None)
    return roll_check(play, _PlainCheck(spec=spec, task=task_id))


def successes(verdict: Verdict, rules: SpecialSettings) -> int:
    """F12."""
    return rules.critical_progress if verdict.outcome == "critical" else int(bool(verdict.succeeded))


class _PlainCheck(Attempt, tag="attempt.check"):
    task: Id | None

    def report(self, play: Play, verdict: Verdict) -> None:
        told = verdict.model_dump(include={"total", "outcome", "succeeded", "xp"})
        play.report(SpecialRollResult(character=self.spec.character, successes=successes(verdict, play.rules), **told))

    def after(self, play: Play, verdict: Verdict) -> Steps:
        if task := play.state.tasks.get(self.task or ""):
            advance_task(play, task, successes(verdict, play.rules) if task.counts == "successes" else 1)
        return ()
