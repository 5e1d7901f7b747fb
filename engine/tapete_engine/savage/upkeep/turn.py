"""What is due at the start of a turn: bleeding out, Stunned and Shaken (S38, S41, S44)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.bennies import benny_options, can_spare_one, orders_of, spend_benny
from tapete_engine.savage.durations import count_turn
from tapete_engine.savage.economy import turn_of, update_turn
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.survival import Bleed
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.upkeep.enchantments import lingering_damage
from tapete_engine.savage.upkeep.recovery import Regenerate, can_regenerate
from tapete_engine.savage.upkeep.running_powers import offer_to_maintain
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.conditions import add_condition, at_turn_start, end_conditions
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

# The mark on a turn that a Joker held after failing to recover in it.
RECOVERY_ROLLED = "recovery_rolled"


class _OneCharacter(Step):
    character: Id

    def holds(self) -> Iterable[str]:
        return (self.character,)


class Upkeep(_OneCharacter, tag="upkeep"):
    def run(self, play: Play) -> Steps:
        is_keyed_up = sheet_of(play, self.character).has("keyed_up")
        at_turn_start(play, self.character)
        if is_keyed_up:
            add_condition(play, self.character, "adrenaline_surge", ends="end_of_this_turn")
        count_turn(play, self.character)
        due = _StartOfTurn(character=self.character)
        offer_to_maintain(play, self.character)
        first = lingering_damage(play, self.character)
        if can_regenerate(play.state, sheet_of(play, self.character)):
            first += (Regenerate(character=self.character),)
        return (*first, due) if first else due.run(play)


class _StartOfTurn(_OneCharacter, tag="start_of_turn"):
    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if sheet.is_down:
            return (Bleed(character=sheet.id),)
        shaken = (_ShakeOff(character=sheet.id),) if sheet.has("shaken") else ()
        return (*_roll_if_stunned(play, sheet), Bleed(character=sheet.id), *shaken)


class Recover(_OneCharacter, tag="recover"):
    """The rolls of someone who was Shaken or Stunned while their Joker waited (S13)."""

    def run(self, play: Play) -> Steps:
        sheet, turn = sheet_of(play, self.character), turn_of(play, self.character)
        if sheet.is_down or turn is None or RECOVERY_ROLLED in turn.once_only:
            return ()
        return (*_roll_if_stunned(play, sheet), _ShakeOff(character=sheet.id))


def _roll_if_stunned(play: Play, sheet: SavageSheet) -> Steps:
    if not sheet.has("stunned") or effects_of(play.state, sheet).barred_by("recover"):
        return ()
    spec = trait_spec(play, sheet, "vigor", "stunned", role="recover")
    return roll_trait(play, spec, _StunRolled(character=sheet.id))


class _StunRolled(AfterRoll, tag="roll.stunned"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        return not roll.succeeded

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.succeeded:
            end_conditions(play, self.character, "stunned")
            add_condition(play, self.character, "prone")
        return ()


class _ShakeOff(_OneCharacter, tag="shake_off"):
    def run(self, play: Play) -> Steps:
        sheet = sheet_of(play, self.character)
        if sheet.is_down or not sheet.has("shaken"):
            return ()
        spec = trait_spec(play, sheet, "spirit", "shaken", role="recover")
        return roll_trait(play, spec, _SpiritRolled(character=sheet.id))


class _SpiritRolled(AfterRoll, tag="roll.shaken"):
    character: Id

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        """The same Benny clears Shaken for certain."""
        return False

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        if roll.succeeded:
            end_conditions(play, self.character, "shaken")
        if roll.degree == 1 and play.rules.shaken_needs_raise:
            update_turn(play, self.character, barred="recovering")
        return (Unshake(character=self.character, in_encounter=turn_of(play, self.character) is not None),)


def needs_unshaking(play: Play, character: str) -> bool:
    turn = turn_of(play, character)
    return sheet_of(play, character).has("shaken") or (turn is not None and turn.barred == "recovering")


def unshake(play: Play, character: str) -> None:
    """A Benny clears Shaken at any moment, even after the roll, and they act (S41)."""
    spend_benny(play, character, "unshake")
    end_conditions(play, character, "shaken")
    if (turn := turn_of(play, character)) and turn.barred == "recovering":
        update_turn(play, character, barred=None)


class Unshake(_OneCharacter, Question, tag="unshake"):
    in_encounter: bool

    def prompt(self, play: Play) -> Prompt:
        turn_is_over = self.in_encounter and turn_of(play, self.character) is None
        if turn_is_over or not needs_unshaking(play, self.character) or sheet_of(play, self.character).has("stunned"):
            return Prompt(self.character, options("wait"))
        spend = "unshake" if can_spare_one(play, self.character) else "wait"
        ordered = {"ask": None, "always": spend, "never": "wait"}[orders_of(play, self.character).unshake]
        return Prompt(self.character, benny_options(play, self.character, decline="wait", spend="unshake"), ordered)

    def answered(self, play: Play, choice: Choice) -> Steps:
        if choice.option == "unshake":
            unshake(play, self.character)
        return ()
