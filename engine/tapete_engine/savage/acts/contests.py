"""Grapples (S37), and what they share with Tests."""

from typing import Literal

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.acts.turn import SavageAct
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.lookup import encounter_of, savage, sheet_of
from tapete_engine.savage.results import report_contest, report_roll
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.opposed import AfterContest, Contest, roll_opposed
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.rolls.situated import Situated
from tapete_engine.savage.scene import require_within_reach
from tapete_engine.savage.stats import opening
from tapete_engine.savage.turns.order import release_grips
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import add_condition, end_conditions_where
from tapete_engine.table.play import Play

_GRAPPLING = frozenset({"in_grapple"})
_HOLDING_OUT = _GRAPPLING | {"against:athletics"}


class Against(SavageAct, Declared, Situated):
    def modifiers_against(
        self, play: Play, sheet: SavageSheet, foe: SavageSheet | None, *, physical: bool
    ) -> Modifiers:
        penalties = spend_action(play, sheet, self.actions, physical=physical)
        unseen = effects_of(play.state, foe).added(("actions_against",)) if foe else ()
        exposed = labelled([opening(play.state, foe), *unseen]) if foe else ()
        return (*penalties, *exposed, *self.declared_modifiers())


def find_foe(play: Play, sheet: SavageSheet, target: str) -> SavageSheet:
    foe = savage(play.find_free(target))
    if foe.id == sheet.id:
        raise Malformed("invalid_request", Phrase("{who} cannot be their own target.", who=sheet.label))
    play.require(not foe.is_down, "not_applicable", Phrase("{foe} is out of the fight.", foe=foe.label))
    return foe


class Duel(AfterContest):
    character: Id
    foe: Id


class Grapple(Against, tag="grapple"):
    """Opposed Athletics: a win Entangles, and a raise or wins in two rounds running Bind (S37)."""

    action: Literal["grapple"]
    target: Id
    """The id of the foe to seize."""

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        foe = find_foe(play, sheet, self.target)
        require_within_reach(play, sheet, foe)
        ours, theirs = effects_of(play.state, sheet), effects_of(play.state, foe)
        if ours.perk("intangible"):
            no_grip = Phrase("The hands of {who} would pass through {foe}.", who=sheet.label, foe=foe.label)
            play.refuse_unless_forced("not_applicable", no_grip)
        extra = self.modifiers_against(play, sheet, foe, physical=True)
        spec = trait_spec(play, sheet, "athletics", "grapple", extra, foe=foe.id, facts=self.facts(play) | _GRAPPLING)
        return roll_opposed(
            play,
            # A refusal would give a secret creature's ability away for nothing.
            spec.but(futile=True) if theirs.perk("intangible") or theirs.perk("crosses_solids") else spec,
            trait_spec(play, foe, "athletics", "oppose", foe=sheet.id, facts=_HOLDING_OUT),
            _Grappled(character=sheet.id, foe=foe.id),
        )


class _Grappled(Duel, tag="contest.grapple"):
    def after(self, play: Play, contest: Contest) -> Steps:
        """An Entangled condition's `value` is 1 if its holder won their last try."""
        report_contest(play, self.character, contest)
        grips = {c.name: c for c in sheet_of(play, self.foe).conditions if c.source == self.character}
        entangled = grips.get("entangled")
        if "bound" in grips:
            return ()
        encounter = encounter_of(play.state, self.character)
        now = encounter.round if encounter else 0
        if contest.raises or (contest.won and entangled and _follows_a_win(play, entangled, now)):
            end_conditions_where(play, self.foe, lambda condition: condition == entangled)
            add_condition(play, self.foe, "bound", source=self.character)
            add_condition(play, self.character, "restraining", source=self.foe)
        elif contest.won or entangled:
            won = entangled.won_in_round if entangled and not contest.won else now
            add_condition(play, self.foe, "entangled", source=self.character, value=int(contest.won), won_in_round=won)
        return ()


def _follows_a_win(play: Play, grip: Condition, now: int) -> bool:
    """Outside a fight there are no rounds, so each try counts as one."""
    if play.rules.grapple_binds_over_rounds and now and grip.won_in_round is not None:
        return grip.won_in_round == now - 1 and bool(grip.won_in_round or grip.value)
    return bool(grip.value)


class Escape(Against, tag="escape"):
    """Break free: opposed Athletics, or a plain roll when nobody holds the character (S37)."""

    action: Literal["escape"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        if (grip := sheet.condition("bound") or sheet.condition("entangled")) is None:
            raise Illegal("not_applicable", Phrase("{who} is neither Entangled nor Bound.", who=sheet.label))
        holder = sheet_of(play, grip.source) if grip.source in play.state.characters and grip.source else None
        if holder and play.is_held(holder.id):
            raise Illegal(
                "decision_pending", Phrase("Whoever holds {who} waits for an open decision.", who=sheet.label)
            )
        extra = self.modifiers_against(play, sheet, holder, physical=False)
        spec = trait_spec(
            play, sheet, "athletics", "escape", extra, foe=grip.source, facts=self.facts(play) | _GRAPPLING
        )
        if holder is None:
            return roll_trait(play, spec, _SlippedBonds(character=sheet.id, source=grip.source))
        opponent = trait_spec(play, holder, "athletics", "oppose", foe=sheet.id, facts=_HOLDING_OUT)
        return roll_opposed(play, spec, opponent, _Escaped(character=sheet.id, foe=holder.id))


def _loosen(play: Play, character: str, holder: str | None, degree: int) -> Steps:
    """A success frees the Entangled and makes the Bound Entangled; a raise frees either."""
    if not degree:
        return ()
    was_bound = any(c.name == "bound" and c.source == holder for c in sheet_of(play, character).conditions)
    end_conditions_where(play, character, lambda c: c.name in ("entangled", "bound") and c.source == holder)
    if holder and holder in play.state.characters:
        end_conditions_where(play, holder, lambda c: c.name == "restraining" and c.source == character)
    if was_bound and degree == 1:
        add_condition(play, character, "entangled", source=holder, value=0)
    return ()


class _Escaped(Duel, tag="contest.escape"):
    def after(self, play: Play, contest: Contest) -> Steps:
        report_contest(play, self.character, contest)
        return _loosen(play, self.character, self.foe, contest.won + bool(contest.raises))


class _SlippedBonds(AfterRoll, tag="roll.escape"):
    character: Id
    source: Id | None

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        report_roll(play, self.character, roll)
        return _loosen(play, self.character, self.source, roll.degree)


class Release(SavageAct, tag="release"):
    """Let go of everyone whom the character holds, at any moment."""

    action: Literal["release"]

    def perform(self, play: Play, sheet: SavageSheet) -> Steps:
        before = play.next_seq
        release_grips(play, sheet.id)
        if play.next_seq == before:
            raise Illegal("not_applicable", Phrase("{who} is not holding anyone.", who=sheet.label))
        return ()
