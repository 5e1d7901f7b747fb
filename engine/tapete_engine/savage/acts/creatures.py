"""What only a swarm, or a creature that burrows, can do."""

from typing import Annotated, Literal

from pydantic import Field

from tapete_engine.base.frozen import MAX_TARGETS, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.geometry.templates import BLAST_RADIUS, Area
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.economy import begin_free_action, first_time_this_turn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.blow import Blow, DamageSpec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.harm.poison import venom_of
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.results import report_contest
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_opposed
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Modified
from tapete_engine.table.conditions import add_condition, end_conditions
from tapete_engine.table.flow import together
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Play

_STINGS = (4, 4)


def _victim(play: Play, sheet: SavageSheet, target: str) -> SavageSheet:
    if target == sheet.id:
        raise Malformed("invalid_request", Phrase("{who} cannot be their own target.", who=sheet.label))
    return savage(play.find_free(target))


class Engulf(SavageAct, tag="engulf"):
    """A swarm ends its turn on some figures: 2d4 to each, against their lowest armor, with no roll to hit."""

    action: Literal["engulf"]
    victims: Annotated[tuple[Id, ...], Field(max_length=MAX_TARGETS)] = ()
    """The ids of those under it; on a map, by default all who stand in its blast.
    Leave out anyone in a sealed suit."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        effects = effects_of(play.state, sheet)
        if not effects.perk("engulfs"):
            raise Illegal("requirement_unmet", Phrase("{who} is not a swarm.", who=sheet.label))
        begin_free_action(play, sheet)
        if condition := effects.barred_by("act"):
            play.refuse_unless_forced(
                "cannot_act", Phrase("{who} is {condition}.", who=sheet.label, condition=condition)
            )
        victims = [_victim(play, sheet, target).id for target in self._covered(play, sheet, effects.perk("engulfs"))]
        again = Phrase("{who} has already stung this turn.", who=sheet.label)
        play.require(first_time_this_turn(play, sheet.id, "engulf"), "once_a_turn", again)
        spec = DamageSpec(character=sheet.id, sides=_STINGS)
        blow = Blow(target=sheet.id, attacker=sheet.id, manner=("area",), finds_gaps="always", poison=venom_of(effects))
        return together(((RollDamage(spec=spec, blow=blow.but(target=victim)),) for victim in victims), victims)

    def _covered(self, play: Play, swarm: SavageSheet, radius: int) -> list[str]:
        listed = list(dict.fromkeys(self.victims))
        if (board := board_of(play.state, swarm.id)) is None:
            if not listed:
                raise Malformed("invalid_request", Phrase("With no map, list the `victims`."))
            return listed
        box, blast = board.box(swarm.id), next(shape for shape, size in BLAST_RADIUS.items() if size == radius)
        under = board.under(Area(blast, box, (box.x + box.size // 2, box.y + box.size // 2)))
        for one in listed:
            clear = Phrase("{target} is not under {who}.", target=play.find(one).label, who=swarm.label)
            play.require(one in under, "out_of_range", clear)
        standing = [one for one in under if one != swarm.id and one in play.state.characters and board.stands(one)]
        if not listed and not standing:
            raise Illegal("not_applicable", Phrase("Nobody is under {who}.", who=swarm.label))
        return listed or standing


class Surface(SavageAct, Modified, tag="surface"):
    """Come up from underground beside a foe, for free: Stealth against Notice, for +2 or with a raise the Drop."""

    action: Literal["surface"]
    target: Id
    """The id of the foe, who rolls Notice."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        begin_free_action(play, sheet)
        play.require(sheet.has("underground"), "not_applicable", Phrase("{who} is not underground.", who=sheet.label))
        foe = _victim(play, sheet, self.target)
        require_within_reach(play, sheet, foe)
        end_conditions(play, sheet.id, "underground")
        return roll_opposed(
            play,
            trait_spec(play, sheet, "stealth", "roll", self.declared_modifiers(), foe=foe.id),
            trait_spec(play, foe, "notice", "oppose", foe=sheet.id),
            _Surfaced(character=sheet.id, foe=foe.id),
        )


class _Surfaced(AfterContest, tag="contest.surface"):
    character: Id
    foe: Id

    def after(self, play: Play, contest: Contest) -> Steps:
        report_contest(play, self.character, contest)
        if contest.won:
            edge = "the_drop" if contest.raises else "upper_hand"
            add_condition(play, self.character, edge, source=self.foe, ends="end_of_this_turn")
        return ()
