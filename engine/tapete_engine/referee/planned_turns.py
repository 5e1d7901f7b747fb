"""Plays the turns that were planned ahead, a step at a time, as their cards come up."""

from collections.abc import Iterable
from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Overrun, Refusal
from tapete_engine.model.either import Encounter
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.referee.turn_progress import has_had_turn, is_on_hold, is_turn_over
from tapete_engine.savage.acts.turn import ActNow
from tapete_engine.savage.effects.facts import from_request
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.pricing import choose_power
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.events.actions import PlanSet
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options
from tapete_engine.table.runner import launch, receive
from tapete_engine.table.state import Plan

_NEVER_ASKED = ("prudent", "heroic")


def set_plan(play: Play, character: str, plan: Plan | None, reason: Literal["planned", "played", "cleared"]) -> None:
    play.emit(PlanSet(character=character, reason=reason, steps_left=len(plan.steps) if plan else 0, plan=plan))


def end_turn_when_free(play: Play, character: str | None) -> None:
    """An action's `end_turn` is a plan with nothing left in it, since the action may yet pause."""
    encounter = play.state.encounter_of(character) if character else None
    if character and encounter and character in encounter.acting_now:
        plan = Plan(seat=play.caller.id, steps=(), end_turn=True, begun_in_round=encounter.round)
        set_plan(play, character, plan, "played")


def drop_begun_plans(play: Play) -> None:
    """When a planned step is undone, the rest of that turn is played by hand."""
    for character, plan in play.state.plans.items():
        if plan.begun_in_round is not None:
            set_plan(play, character, None, "cleared")


def play_plans(play: Play) -> None:
    """Moves one plan on by one step."""
    for character, plan in () if play.overran else play.state.plans.items():
        seen, encounter = play.next_seq, play.state.encounter_of(character)
        seat = play.state.seats.get(plan.seat)
        with play.as_seat(seat or play.caller):
            if seat is None or encounter is None or _has_lapsed(play, character, plan, encounter):
                set_plan(play, character, None, "cleared")
            elif not play.is_held(character):
                _move_on(play, character, plan, encounter)
        if play.next_seq != seen:
            return


def _has_lapsed(play: Play, character: str, plan: Plan, encounter: Encounter) -> bool:
    if plan.steps and play.state.characters[character].is_down:
        return True
    begun = plan.begun_in_round
    return begun is not None and (begun != encounter.round or is_turn_over(encounter, character))


def _move_on(play: Play, character: str, plan: Plan, encounter: Encounter) -> None:
    if character in encounter.acting_now:
        if plan.steps:
            _play_step(play, character, plan, encounter)
        else:
            _finish_turn(play, encounter, character)
    elif plan.steps and is_on_hold(encounter, character):
        if isinstance(plan.steps[0][0], ActNow):
            _play_step(play, character, plan, encounter)
        elif plan.begun_in_round is None:
            # Their card has come up already, so the plan is what they were waiting to do.
            wake = ActNow(action="act_now", character=character)
            _play_step(play, character, plan.but(steps=((wake,), *plan.steps)), encounter)


def _finish_turn(play: Play, encounter: Encounter, whose: str) -> None:
    """The plans of those who share a card are dropped together, once all of them are spent."""
    acting = encounter.sharing_turn(whose)
    plans = {one: play.state.plans[one] for one in acting if one in play.state.plans}
    if any(plan.steps for plan in plans.values()) or any(map(play.is_held, acting)):
        return
    for character in plans:
        set_plan(play, character, None, "played")
    ending = [plan for plan in plans.values() if plan.end_turn]
    all_done = all(plans[one].end_turn if one in plans else has_had_turn(play.state, encounter, one) for one in acting)
    if any(all_done or not plan.waits_for_card for plan in ending):
        ruleset_of(play.state).end_turn(play, encounter, whose)


def _play_step(play: Play, character: str, plan: Plan, encounter: Encounter) -> None:
    rest, code = plan.but(steps=plan.steps[1:], begun_in_round=encounter.round), ""
    play.chance.stop_replaying()
    for command in plan.steps[0]:
        try:
            with play.all_or_nothing():
                set_plan(play, character, rest, "played")
                _require_standing_target(play, command)
                receive(play, command, planned=True)
                launch(play, command)
            # A plan that ends in a Hold leaves the rest of the turn to its player.
            if not rest.steps and character not in play.state.encounters.get(encounter.id, encounter).acting_now:
                set_plan(play, character, None, "played")
            return
        except Overrun:
            # Refusing the command would let one plan keep the turn before it from ever ending.
            play.overran = True
            set_plan(play, character, None, "cleared")
            return
        except Refusal as refusal:
            if refusal.code == "decision_pending":
                return
            code = code or refusal.code
    set_plan(play, character, rest, "played")
    told = tuple(dict.fromkeys((plan.seat, *play.state.seats_running(character))))
    unattended = play.state.characters[character].orders.preset in _NEVER_ASKED and not plan.asks_illegal
    play.spawn((PlanFailed(character=character, code=code, skips=plan.skips_illegal or unattended),), audience=told)


def _is_hostile(play: Play, cast: Cast) -> bool:
    facts = from_request(play.state, cast.options.situations, ())
    return choose_power(play, sheet_of(play, cast.caster), cast.power, facts).power.hostile


def _require_standing_target(play: Play, command: Command) -> None:
    if not isinstance(command, ResolveAttack | Cast) or not command.targets:
        return
    if isinstance(command, Cast) and not _is_hostile(play, command):
        return
    for target in command.targets:
        vehicle = play.state.vehicles.get(target.vehicle or "")
        if not (play.find(target.character).is_down if target.character else vehicle and vehicle.wrecked):
            return
    raise Illegal("not_applicable", Phrase("Every target is already down."))


class PlanFailed(Question, tag="plan_failed"):
    character: Id
    code: str
    skips: bool

    def prompt(self, play: Play) -> Prompt:
        encounter = play.state.encounter_of(self.character)
        live = self.character in play.state.plans and encounter is not None and self.character in encounter.acting_now
        offered = options("skip", "take_over") if live else options("skip")
        return Prompt(self.character, offered, "skip" if self.skips else None, details={"code": self.code})

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "take_over":
            set_plan(play, self.character, None, "cleared")
        return ()

    def holds(self) -> Iterable[str]:
        return (self.character,)
