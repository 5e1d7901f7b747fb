"""Answers a roll's or an attack's own request with its odds. Nothing is rolled, and the caller keeps no change."""

import re
from collections.abc import Iterable
from typing import NoReturn

from tapete_engine.base.frozen import with_item, without_item
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal, IllegalCode, Malformed
from tapete_engine.dice.chance import Chance
from tapete_engine.dice.notation import parse_notation
from tapete_engine.dice.traced import sum_of
from tapete_engine.model.savage.encounter import TurnUsage
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.odds import special
from tapete_engine.odds.costs import AttackCost, attack_cost
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.notation import notation_odds
from tapete_engine.odds.replies import AnyOdds, AttackOdds, RollOdds
from tapete_engine.odds.savage.attack import attack_odds
from tapete_engine.odds.savage.casting import cast_odds
from tapete_engine.odds.savage.rolls import (
    opposed_outcomes,
    rerolls_by_order,
    rerolls_for_free,
    trait_outcomes,
    with_free_reroll,
)
from tapete_engine.referee.approach import as_it_would_be_made
from tapete_engine.referee.attack_request import AttackRequest
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.roll import (
    RollDiceTable,
    RollNotation,
    RollOpposed,
    RollSpecial,
    RollTrait,
    require_system,
)
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.stateless.requests import Stateless
from tapete_engine.referee.stateless.run import stage
from tapete_engine.savage.acts.tasks import AttemptTask
from tapete_engine.savage.lookup import encounter_of
from tapete_engine.savage.lookup import savage as savage_sheet
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.special.attack.declare import declare_attack
from tapete_engine.special.checks.spec import declare_check
from tapete_engine.special.lookup import special as special_sheet
from tapete_engine.special.requests import CheckFields
from tapete_engine.special.tasks import find_open_task
from tapete_engine.table.commands import Act
from tapete_engine.table.own_tables import find_own_table
from tapete_engine.table.play import Context, Play
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState

_ONLY_THIS_TURN = ("no_actions_left", "already_declared", "once_a_turn", "cannot_act")


def _no_dice(sides: int) -> NoReturn:
    raise AssertionError(f"odds rolled a d{sides}")


def stateless_odds(request: Stateless, budget: Budget) -> AnyOdds:
    return _odds(*stage(request, Chance(_no_dice)), budget)


def odds_at_table(state: TableState, seat: Seat, command: Act, budget: Budget) -> AnyOdds:
    """For the turn in progress if the action fits in it, and otherwise for the character's next."""
    context = Context(Chance(_no_dice), seat)
    try:
        return _odds(_Rehearsal(state, context, "out_of_turn"), command, budget)
    except Illegal as refusal:
        if refusal.code not in _ONLY_THIS_TURN or command.acting_character is None:
            raise
    ahead = _with_turn_to_come(state, command.acting_character)
    return _odds(_Rehearsal(ahead, context, "out_of_turn", "no_actions_left"), command, budget)


def cost_at_table(state: TableState, seat: Seat, command: ResolveAttack, times: int | None) -> AttackCost:
    """As the turn stands; or, made so many `times`, in a turn that is still to come."""
    context = Context(Chance(_no_dice), seat)
    if times is not None:
        attacker = _Rehearsal(state, context).find_actor(command.attacker).id
        state = _with_turn_to_come(state, attacker)
        if encounter := encounter_of(state, attacker):
            begun = encounter.but(turns=with_item(encounter.turns, attacker, TurnUsage()))
            state = state.but(encounters=with_item(state.encounters, begun.id, begun))
    # A special turn that is still to come has no points on record.
    unknown: tuple[IllegalCode, ...] = ("no_actions_left",) if times and state.system == "special" else ()
    play = _Rehearsal(state, context, "out_of_turn", *unknown)
    _take_up(play, command)
    return attack_cost(play, command, times or 1)


class _Rehearsal(Play):
    """Players plan while they wait, so neither the turn order nor an open decision stops a question."""

    def __init__(self, state: TableState, context: Context, *waived: IllegalCode) -> None:
        super().__init__(state, context)
        self._waived = waived

    def refuse_unless_forced(self, code: IllegalCode, detail: str) -> None:
        if code not in self._waived:
            super().refuse_unless_forced(code, detail)

    def is_held(self, piece: str) -> bool:
        return False


def _with_turn_to_come(state: TableState, character: str) -> TableState:
    """Nothing of the turn is spent yet, and the character has got over being Shaken."""
    sheet = state.characters[character]
    sheet = sheet.but(conditions=tuple(one for one in sheet.conditions if one.name != "shaken"))
    state = state.but(characters=with_item(state.characters, character, sheet))
    if encounter := encounter_of(state, character):
        fresh = encounter.but(turns=without_item(encounter.turns, character))
        return state.but(encounters=with_item(state.encounters, encounter.id, fresh))
    return state


def _take_up(play: Play, command: Act) -> None:
    if command.force:
        play.require_gm(Phrase("force an action"))
    play.forced = command.force
    orders = command.orders.given() if command.orders else {}
    play.action = play.action.but(actor=command.acting_character, orders=orders)


def _odds(play: Play, command: Act, budget: Budget) -> AnyOdds:
    if command.faces:
        raise Malformed("invalid_request", Phrase("faces: odds are for dice that have not been rolled; leave it out."))
    _take_up(play, command)
    if isinstance(command, ResolveAttack):
        return _attack(play, command, budget)
    if isinstance(command, Cast):
        casting = command.declare(play)
        _require_open(play, (one.id for one in casting.subjects if one.unwilling or "poison" in casting.modifiers))
        return cast_odds(play, casting, budget)
    if isinstance(command, AttemptTask):
        spec = command.declare(play, savage_sheet(play.find_actor(command.character)))
        return _savage_roll(play, trait_outcomes(spec), spec)
    sheet = play.find_actor(command.acting_character) if command.acting_character else None
    if isinstance(command, RollNotation):
        return notation_odds(parse_notation(command.notation), budget)
    if isinstance(command, RollDiceTable):
        dice = f"{find_own_table(play, command.dice_table).rolled_with}{sum_of(command.declared_modifiers()):+}"
        # In brackets, 66 is only a number of sides.
        return notation_odds(parse_notation(re.sub(r"d([0-9]+)", r"d(\1)", dice)), budget)
    if isinstance(command, RollOpposed):
        actor, opponent = command.declare(play, sheet)
        _require_open(play, [opponent.character])
        return _savage_roll(play, opposed_outcomes(play, actor, opponent, budget), actor, opponent)
    if isinstance(command, RollTrait):
        if isinstance(sheet, SpecialSheet):
            return _check(play, sheet, command.as_check())
        spec = command.declare(play, sheet)
        return _savage_roll(play, trait_outcomes(spec), spec)
    if isinstance(command, RollSpecial):
        require_system(play, "special")
        return _check(play, special_sheet(sheet) if sheet else None, command)
    raise TypeError(f"{type(command).__name__} has no odds")


def _savage_roll(play: Play, outcomes: dict[str, float], *specs: RollSpec) -> RollOdds:
    free = [spec for spec in specs if rerolls_for_free(play, spec)]
    if free and len(specs) == 1 == free[0].count:
        outcomes = with_free_reroll(play, free.pop(), outcomes)
    rerolls = free or any(rerolls_by_order(play, spec.character) for spec in specs)
    return RollOdds(outcomes=outcomes, leaves_out=("rerolls",) if rerolls else ())


def _check(play: Play, sheet: SpecialSheet | None, request: CheckFields) -> RollOdds:
    task = request.task if isinstance(request, RollSpecial) else None
    spec = declare_check(play, sheet, request, find_open_task(play, task) if task else None)
    return RollOdds(outcomes=special.check_outcomes(play, spec))


def _attack(play: Play, command: AttackRequest, budget: Budget) -> AttackOdds:
    play.find_actor(command.attacker)
    command, may_be_stopped = as_it_would_be_made(play, command)
    odds = _attack_in_reach(play, command, budget)
    return odds.but(leaves_out=(*odds.leaves_out, "approach")) if may_be_stopped else odds


def _attack_in_reach(play: Play, command: AttackRequest, budget: Budget) -> AttackOdds:
    sheet = play.find_actor(command.attacker)
    if isinstance(sheet, SpecialSheet):
        made, spec = declare_attack(play, sheet, command.weapon, command.special_targets(), command.options, command.at)
        _require_open(play, made.targets)
        return special.attack_odds(play, made, spec, budget)
    attack = command.declare_savage(play, sheet)
    for mark in attack.marks:
        _require_open(play, (mark.blow.target, *mark.fanatics))
        # A moving vehicle's Parry comes from its driver's die.
        if mark.blow.crew and not (attack.weapon.ranged or attack.weapon.area):
            _require_open(play, [mark.blow.crew.driver])
    return attack_odds(play, attack, budget)


def _require_open(play: Play, pieces: Iterable[str | None]) -> None:
    """Exact odds would give secret numbers away: a few questions are enough to solve for a Toughness."""
    for piece in (play.state.piece(one) for one in pieces if one and not play.caller.runs(one)):
        if piece and (piece.secret_stats or piece.hidden):
            raise Forbidden("gm_only", Phrase("These odds depend on numbers that only the GM may see."))
