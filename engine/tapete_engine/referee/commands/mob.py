"""A mob's turn in one order, with a map or without (M14, M15)."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Self, cast

from pydantic import Field, model_validator

from tapete_engine.base.frozen import EMPTY, MAX_TARGETS, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal, Malformed, Overrun, Refusal
from tapete_engine.model.either import Encounter, Sheet
from tapete_engine.model.piece import require_unique
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import ABOUT_THE_TARGET, Arm, Assault, arm_of, no_foe
from tapete_engine.referee.attack_request import AttackOptions, AttackRequest, Target
from tapete_engine.referee.commands.plans import end_turn_when_free
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.mob_result import MobMember, MobResult
from tapete_engine.referee.turn_progress import is_turn_over
from tapete_engine.savage.lookup import find_vehicle
from tapete_engine.table.actions import Action, Paused, Step, Steps, StoredCommand
from tapete_engine.table.commands import Act
from tapete_engine.table.events.mob import AttackSkipped, AttackWaiting
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import given_in
from tapete_engine.table.play import Play
from tapete_engine.table.runner import launch
from tapete_engine.table.seats import SPECTATOR
from tapete_engine.table.state import TableState
from tapete_engine.table.turn_order import MAX_TAKING_PART

_FELL_SHORT = Phrase("They could not get into reach and attack in this turn.")


class MobAttack(Act, tag="mob_attack"):
    """Any number of characters who share the turn attack, each with its own dice. `end_turn` waits for the last."""

    attackers: Annotated[tuple[Id, ...], Field(max_length=MAX_TAKING_PART)] = ()
    """Their ids, in the order of attacking. By default, all of the sender's who have the turn and have not acted."""
    weapon: Id | None = None
    """By default each takes the first of its own that will do, and on a map tries its melee weapons first."""
    targets: Annotated[tuple[Target, ...], Field(max_length=MAX_TARGETS)] = ()
    """Dealt out in turn, one to each attacker. By default each takes the nearest foe, or with no map, the next."""
    options: AttackOptions = AttackOptions()
    """For every attack."""

    @model_validator(mode="after")
    def _attacks_once_each(self) -> Self:
        require_unique(self.attackers, "character")
        return self

    @property
    def acting_character(self) -> None:
        """Each attack is an action of its own, with its own actor."""
        return None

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


def _is_declared(target: Target) -> bool:
    """The GM has said how far it is, whatever the map says (M6)."""
    return bool(given_in(target, "distance", "band"))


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
        sweep = _Sweep(play, order, list(result.attacks), self.dealt, begun=self.begun)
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


class _Sweep:
    """One pass over those who have still to attack."""

    def __init__(self, play: Play, order: MobAttack, members: list[MobMember], dealt: int, *, begun: bool) -> None:
        self.play, self.order, self.members, self.dealt, self.begun = play, order, members, dealt, begun
        self.attackers_on = Counter(one.target for one in members if one.target and one.status != "skipped")

    def attack(self) -> None:
        own = self.play.action
        for place, member in enumerate(self.members):
            if member.status == "waiting" and not self._still_waits(member):
                self.attackers_on[member.target or ""] -= 1
                self.members[place] = done = self._attack(member, own)
                self.attackers_on[done.target or ""] += done.status != "skipped"
                self.play.action = own

    def call_off(self) -> None:
        too_late = Illegal("out_of_turn", Phrase("The turn ended before they could attack."))
        self.members = [self._skip(one, too_late) if one.status == "waiting" else one for one in self.members]

    def _still_waits(self, member: MobMember) -> bool:
        play, target = self.play, member.target
        return self.begun and bool(
            play.is_held(member.attacker) or (target and self._stands(target) and play.is_held(target))
        )

    def _attack(self, member: MobMember, own: Action) -> MobMember:
        play, reason = self.play, None
        if (sheet := play.state.characters.get(member.attacker)) is None:
            return self._skip(member, no_foe(play, member.attacker))
        # A refusal changes nothing, so one board serves for every weapon.
        board = board_of(play.state, sheet.id)
        too_short: set[Arm] = set()
        for weapon in self._weapons(sheet):
            given = self.order.model_dump(include={"force"}, exclude_unset=True)
            given["orders"] = self.order.orders
            bare = ResolveAttack(attacker=sheet.id, weapon=weapon, options=self.order.options, **given)
            target, first = None, None
            try:
                play.require_free(sheet)
                assault = Assault(play, board, bare) if board else None
                if assault and assault.arm in too_short:
                    continue
                for target, attack in self._attempts(bare, member, assault):
                    play.action = Action(id=play.next_seq)
                    if (refusal := self._refusal_of(attack)) is None:
                        self._deal_past(member, target)
                        return member.but(status="attacked", target=target, action_id=play.action.id)
                    if assault and not (attack.targets and _is_declared(attack.targets[0])):
                        assault.learn(target, refusal)
                    first = first or refusal
                if assault and assault.arm.reach is not None and first and first.code != "not_applicable":
                    too_short.add(assault.arm)
            except Refusal as refusal:
                play.action = own
                if refusal.code == "decision_pending":
                    return self._wait(member, target)
                if self._spoils_the_order(refusal):
                    raise
                first = refusal
            reason = first or reason
        play.action = own
        return self._skip(member, reason or no_foe(play, sheet.id))

    def _refusal_of(self, attack: AttackRequest) -> Refusal | None:
        """Makes the attack. It raises a refusal that no other target would mend."""
        self.play.count_try()
        try:
            with self.play.all_or_nothing():
                launch(self.play, attack)
        except Illegal as refusal:
            if refusal.code not in ABOUT_THE_TARGET:
                raise
            return refusal
        return None

    def _spoils_the_order(self, refusal: Refusal) -> bool:
        """A fault of the request itself refuses it whole, but never somebody's answer later on."""
        if isinstance(refusal, Overrun) or refusal.code == "impossible_face":
            return True
        return not self.begun and (
            isinstance(refusal, Forbidden) or refusal.code in ("invalid_request", "wrong_system")
        )

    def _weapons(self, sheet: Sheet) -> list[str | None]:
        if self.order.weapon or not sheet.weapons:
            return [self.order.weapon]
        on_map = board_of(self.play.state, sheet.id) is not None
        if isinstance(sheet, SpecialSheet):
            ranks = {one.id: (one.state != "equipped", on_map and one.is_ranged) for one in sheet.weapons}
        else:
            ranks = {one.id: (one.area, on_map and one.ranged) for one in sheet.weapons}
        return [*sorted(ranks, key=ranks.__getitem__)]

    def _attempts(
        self, bare: ResolveAttack, member: MobMember, assault: Assault | None
    ) -> Iterator[tuple[str, AttackRequest]]:
        """Each target to try, with the attack on it. One who has waited tries the target that they waited for first."""
        listed = self._listed(member) if self.order.targets or not assault else None
        if listed is None and assault:
            awaited = [member.target] if member.target and self._stands(member.target) else []
            foes = (one for some in (awaited, assault.likeliest_foes(self.attackers_on)) for one in some)
            yield from ((foe, assault.aimed(bare.against(foe))) for foe in foes)
        for target in listed or ():
            if not assault:
                yield target.piece, bare.but(targets=(target,))
            elif _is_declared(target) or not assault.is_futile(target.piece):
                yield target.piece, assault.aimed(bare.but(targets=(target,)))

    def _deck(self, attacker: str) -> list[Target]:
        """What is dealt from: the order's targets, or with none the other sides of the encounter."""
        encounter = self.play.state.encounter_of(attacker)
        if self.order.targets or encounter is None:
            return list(self.order.targets)
        side = encounter.side_of(attacker)
        foes = (one for combatant in encounter.combatants if combatant.side != side for one in combatant.characters)
        return [Target(character=one) for one in foes if not self.play.state.characters[one].hidden]

    def _listed(self, member: MobMember) -> list[Target]:
        deck = self._deck(member.attacker)
        pieces = [target.piece for target in deck]
        first = pieces.index(member.target) if member.target in pieces else self.dealt % (len(deck) or 1)
        turned = (*deck[first:], *deck[:first])
        return [one for one in turned if one.piece != member.attacker and self._stands(one.piece)]

    def _deal_past(self, member: MobMember, target: str | None) -> None:
        """A target may be listed twice, to be dealt twice as many."""
        if member.target is None and (self.order.targets or not board_of(self.play.state, member.attacker)):
            pieces = [one.piece for one in self._deck(member.attacker)]
            ahead = (
                place for place in range(self.dealt, self.dealt + len(pieces)) if pieces[place % len(pieces)] == target
            )
            self.dealt = next(ahead, self.dealt - 1) + 1

    def _stands(self, piece: str) -> bool:
        state = self.play.state
        if sheet := state.characters.get(piece):
            return not sheet.is_down and self.play.can_see(sheet)
        return piece in state.vehicles and not state.vehicles[piece].wrecked

    def _wait(self, member: MobMember, target: str | None) -> MobMember:
        self._deal_past(member, target)
        if not self.begun or target != member.target:
            self.play.emit(AttackWaiting(attacker=member.attacker, target=target))
        return member.but(target=target)

    def _skip(self, member: MobMember, refusal: Refusal) -> MobMember:
        self.play.emit(AttackSkipped(attacker=member.attacker, code=refusal.code))
        return member.but(status="skipped", target=None, code=refusal.code, detail=str(refusal.detail))
