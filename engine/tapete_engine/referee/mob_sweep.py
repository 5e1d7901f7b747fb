"""How a mob carries out its order: each attacker's weapon and target, and who has to wait (M14, M15)."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import MAX_TARGETS, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal, Overrun, Refusal
from tapete_engine.model.either import Sheet
from tapete_engine.model.piece import require_unique
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.approach import ABOUT_THE_TARGET, Arm, Assault, no_foe
from tapete_engine.referee.attack_request import AttackOptions, AttackRequest, Target
from tapete_engine.referee.commands.verbs import ResolveAttack
from tapete_engine.referee.mob_result import MobMember
from tapete_engine.table.actions import Action
from tapete_engine.table.commands import Act
from tapete_engine.table.events.mob import AttackSkipped, AttackWaiting
from tapete_engine.table.map.board import board_of
from tapete_engine.table.map.scene import given_in
from tapete_engine.table.play import Play
from tapete_engine.table.runner import launch
from tapete_engine.table.turn_order import MAX_TAKING_PART


class MobOrder(Act):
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


def _is_declared(target: Target) -> bool:
    """The GM has said how far it is, whatever the map says (M6)."""
    return bool(given_in(target, "distance", "band"))


class Sweep:
    """One pass over those who have still to attack."""

    def __init__(self, play: Play, order: MobOrder, members: list[MobMember], dealt: int, *, begun: bool) -> None:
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
