"""A mob's turn in one order, with a map or without (M14, M15)."""

from typing import cast

from tapete_engine.base.frozen import EMPTY, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed, Refusal
from tapete_engine.model.either import Encounter
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.referee.approach import arm_of
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.mob_result import MobMember, MobResult
from tapete_engine.referee.mob_sweep import MobOrder, Sweep
from tapete_engine.referee.planned_turns import end_turn_when_free
from tapete_engine.referee.turn_progress import is_turn_over
from tapete_engine.savage.lookup import find_vehicle
from tapete_engine.table.actions import Paused, Step, Steps, StoredCommand
from tapete_engine.table.events.mob import AttackSkipped
from tapete_engine.table.play import Play
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState

_FELL_SHORT = Phrase("They could not get into reach and attack in this turn.")


class MobAttack(MobOrder, tag="mob_attack"):
    """Any number of characters who share the turn attack, each with its own dice. `end_turn` waits for the last."""

    def begin(self, play: Play) -> Steps:
        attackers = [play.find_own(one).id for one in self.attackers] or _yet_to_act(play)
        for target in self.targets:
            _ = find_vehicle(play, target.vehicle) if target.vehicle else play.find(target.piece)
        encounter = play.state.encounter_of(attackers[0])
        if not self.targets and encounter is None:
            raise Malformed("invalid_request", Phrase("Outside an encounter, a mob's attack needs `targets`."))
        if self.weapon and not self.force:
            _require_weapon(play, attackers, self.weapon)
        play.report(MobResult(attacks=tuple(MobMember(attacker=one) for one in attackers)))
        acting = next((one for one in attackers if _has_turn(play.state, one)), None)
        return (_Mob(order=self.but(faces=EMPTY, next_cards=()), seat=play.caller.id, character=acting),)


def _has_turn(state: TableState, character: str) -> bool:
    encounter = state.encounter_of(character)
    return encounter is not None and character in encounter.acting_now


def _require_weapon(play: Play, attackers: list[str], weapon: str) -> None:
    """One that none of them has is a slip, which must not cost them their turn."""
    slip = None
    for one in attackers:
        try:
            arm_of(play, ResolveAttack(attacker=one, weapon=weapon))
        except Refusal as refusal:
            if refusal.code == "unknown_weapon":
                slip = slip or refusal
                continue
        return
    if slip:
        raise slip


def _yet_to_act(play: Play) -> list[str]:
    """The GM's are those that no player runs."""
    state, caller = play.state, play.caller

    def is_ready(encounter: Encounter, one: str) -> bool:
        if caller.is_gm:
            is_theirs = not (state.is_seated(one) if encounter.has_order else state.is_player_character(one))
        else:
            is_theirs = caller.runs(one)
        turn = encounter.turns[one] if isinstance(encounter, SavageEncounter) else None
        return is_theirs and not state.characters[one].is_down and not (turn and turn.used and not turn.provisional)

    fights = ((it, it.acting_now if it.has_order else it.characters) for it in state.encounters.values())
    mobs = [mob for fight, able in fights if (mob := [one for one in able if is_ready(fight, one)])]
    if len(mobs) > 1:
        raise Malformed("invalid_request", Phrase("Several fights are under way, so name the `attackers`."))
    if not mobs:
        raise Illegal("out_of_turn", Phrase("None of your characters has the turn and is still to act."))
    return mobs[0]


class _Mob(Step, tag="mob"):
    """It holds nobody, so it cannot keep anybody from answering. How far it has got is in its action's result."""

    order: StoredCommand
    seat: str
    character: Id | None
    """One of those whose turn it is; None once that turn is over, or if there is none."""
    dealt: int = 0
    """How far down the list of targets the deal has got."""
    begun: bool = False

    def run(self, play: Play) -> Steps | Paused:
        result, order = cast(MobResult, play.action.result), cast(MobAttack, self.order)
        encounter = play.state.encounter_of(self.character) if self.character else None
        is_over = self.character is not None and (encounter is None or is_turn_over(encounter, self.character))
        is_interrupted = bool(self.character) and not is_over and not _has_turn(play.state, self.character or "")
        sweep = Sweep(play, order, list(result.attacks), self.dealt, begun=self.begun)
        with play.as_seat(play.state.seats.get(self.seat, SPECTATOR)):
            if is_over or self.seat not in play.state.seats:
                sweep.call_off()
            elif not is_interrupted:
                sweep.attack()
            members = tuple(_as_it_stands(play, one) for one in sweep.members)
            play.report(result.but(attacks=members))
            if is_interrupted or any(
                one.status == "waiting" or str(one.action_id) in play.state.actions for one in members
            ):
                return Paused(self.but(dealt=sweep.dealt, begun=True, character=None if is_over else self.character))
            if order.end_turn and not is_over:
                end_turn_when_free(play, self.character)
        return ()


def _as_it_stands(play: Play, member: MobMember) -> MobMember:
    """With whatever its own action has done in this command."""
    action = play.actions_run.get(member.action_id or 0)
    if action is None or member.status != "attacked":
        return member
    if getattr(action.result, "attacker", None) == member.attacker:
        return member.but(result=action.result)
    if action.steps or member.result:
        return member
    skips = (one for one in play.events if isinstance(one, AttackSkipped) and one.action_id == action.id)
    skipped = next(skips, None)
    return member.but(status="skipped", code=skipped.code, detail=_FELL_SHORT) if skipped else member
