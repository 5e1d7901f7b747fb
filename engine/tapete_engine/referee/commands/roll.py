"""The `roll` verb, in its five kinds."""

from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from tapete_engine.base.frozen import Frozen, Id, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.base.validation import validated
from tapete_engine.dice.notation import Rolled, roll_notation
from tapete_engine.dice.traced import Modifiers, labelled
from tapete_engine.model.either import Sheet
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.savage.acts.rolls import ContestReported, Reported, RollerFields, TraitRollFields, bare_joker
from tapete_engine.savage.economy import Declared, spend_action
from tapete_engine.savage.lookup import savage
from tapete_engine.savage.rolls.dice import RollSpec
from tapete_engine.savage.rolls.opposed import SECRET_CHALLENGE, roll_opposed
from tapete_engine.savage.rolls.reroll import roll_trait
from tapete_engine.special import ruleset as special
from tapete_engine.special.requests import CheckFields
from tapete_engine.table.actions import Steps
from tapete_engine.table.commands import Act, Modified
from tapete_engine.table.events.rolls import NotationRolled
from tapete_engine.table.own_tables import DiceTableResult, find_own_table, roll_own_table
from tapete_engine.table.play import Play
from tapete_engine.table.results import NotationResult, OneRoll


class NotationFields(Frozen):
    kind: Literal["notation"] = "notation"
    notation: Annotated[str, Field(max_length=1_000)]
    """Such as `2d6+1`, `3d6kh2` or `s8+2`. Only dice that are marked ace."""


class TraitFields(TraitRollFields, Declared):
    kind: Literal["trait"] = "trait"


class OpposedFields(Declared):
    kind: Literal["opposed"]


class SpecialFields(CheckFields):
    kind: Literal["special"] = "special"


class _TableRoll(Act):
    visibility: Literal["all", "whisper", "gm"] = "all"
    """A `whisper` reaches the GM, the sender, the character's player and the seats in `to`. `gm` reaches no player."""
    to: Annotated[tuple[str, ...], Field(max_length=100)] = ()
    """The ids of seats to whisper to. Giving any makes the roll a whisper, unless it is `gm`."""

    def begin(self, play: Play) -> Steps:
        sheet = play.find_actor(self.acting_character) if self.acting_character else None
        if self.visibility == "whisper" or self.to:
            play.whisper(self.acting_character, self.to)
        if self.visibility == "gm":
            play.action = play.action.but(audience=())
        return self.roll(play, sheet)

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        raise NotImplementedError


class _OwnRoll(_TableRoll):
    character: Id | None = None
    """The id of whoever rolls; null for a bare roll."""

    @property
    def acting_character(self) -> str | None:
        return self.character


class RollNotation(NotationFields, _OwnRoll, tag="roll_notation"):
    """Any dice, as people type them."""

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        rolled = roll_notation(self.notation, play.chance)
        for one in rolled.rolls or (rolled,):
            told = {"dice": one.dice, "counts_successes": one.counts_successes, **_written(one), **_summary(one)}
            play.emit(NotationRolled(character=self.character, **told))
        rolls = tuple([OneRoll(**_written(one), **_summary(one)) for one in rolled.rolls])
        play.report(NotationResult(rolls=rolls, **_summary(rolled)))
        return ()


def _written(rolled: Rolled) -> dict[str, Any]:
    return {"notation": rolled.expression, "comment": rolled.comment}


def _summary(rolled: Rolled) -> dict[str, Any]:
    return {"total": max(rolled.totals), "totals": rolled.totals, "outcome": rolled.outcome, "raises": rolled.raises}


class RollDiceTable(Modified, _OwnRoll, tag="roll_dice_table"):
    """A roll on one of the GM's own dice tables."""

    kind: Literal["dice_table"] = "dice_table"
    dice_table: Name
    """Its name, in any case or accent. A player may roll only one that is not secret."""

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        name = find_own_table(play, self.dice_table).name
        rolls = roll_own_table(play, name, self.character, self.declared_modifiers())
        play.report(DiceTableResult(total=rolls[0].total, texts=tuple(one.text for one in rolls)))
        return ()


class RollTrait(TraitFields, _OwnRoll, tag="roll_trait"):
    """A savage trait roll. It takes one of the turn's actions only if `actions` is given."""

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        if isinstance(sheet, SpecialSheet):
            return special.check(play, sheet, self.as_check())
        return roll_trait(play, self.declare(play, sheet), Reported(character=self.character))

    def as_check(self) -> CheckFields:
        """A roll that names only a character and a trait suits either game."""
        own = self.model_fields_set & TraitFields.model_fields.keys() - {"kind"}
        return validated(CheckFields, self.model_dump(include=own))

    def declare(self, play: Play, sheet: SavageSheet | None) -> RollSpec:
        require_system(play, "savage")
        return self.trait_roll_spec(play, sheet, _action_penalties(play, sheet, self.actions))


class Roller(RollerFields):
    """One side of an opposed roll: a bare die, or a character's trait."""

    character: Id | None = None
    """The id of whoever rolls. Every modifier then comes from their sheet."""


class RollOpposed(OpposedFields, _TableRoll, tag="roll_opposed"):
    """A savage opposed roll (S6)."""

    actor: Roller
    """Rolls first, and must beat the opponent's total."""
    opponent: Roller
    """Wins a tie. For somebody else's character, a player may name only the `trait`."""

    @property
    def acting_character(self) -> str | None:
        return self.actor.character

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        return roll_opposed(play, *self.declare(play, sheet), ContestReported(character=self.actor.character))

    def declare(self, play: Play, sheet: Sheet | None) -> tuple[RollSpec, RollSpec]:
        """The actor's roll and the opponent's."""
        require_system(play, "savage")
        foe = savage(play.find_free(self.opponent.character)) if self.opponent.character else None
        if foe and not play.caller.runs(foe.id):
            self._check_challenge(play, foe)
        extra = (*_action_penalties(play, sheet, self.actions), *(() if sheet else bare_joker(play)))
        actor = self.actor.spec(play, savage(sheet) if sheet else None, extra, foe=self.opponent.character)
        opponent = self.opponent.spec(play, foe, foe=self.actor.character, against=self.actor.trait)
        return actor, opponent.but(purpose="oppose")

    def _check_challenge(self, play: Play, foe: SavageSheet) -> None:
        """A player may make anybody roll, as often as they like, so that must not be a way to harm them."""
        other = self.opponent
        if other.declared_modifiers() or other.group_roll or other.important or other.facts(play):
            play.require_gm(Phrase("set the modifiers or the dice of somebody else's roll"))
        if play.action.audience is not None and not play.state.is_seated(foe.id):
            play.first_time(SECRET_CHALLENGE)


class RollSpecial(SpecialFields, _OwnRoll, tag="roll_special"):
    """A special check on 2d6 (F1)."""

    task: Id | None = None
    """The id of the extended action that the check is an attempt at (F12)."""

    def roll(self, play: Play, sheet: Sheet | None) -> Steps:
        require_system(play, "special")
        return special.check(play, sheet, self, self.task)


def require_system(play: Play, system: str) -> None:
    if play.state.system != system:
        raise Illegal(
            "wrong_system",
            Phrase(
                "This is a {system} roll, and the game is {game}; the two cannot be mixed.",
                system=system,
                game=play.state.system,
            ),
        )


def _action_penalties(play: Play, sheet: Sheet | None, actions: int | None) -> Modifiers:
    if actions is None:
        return ()
    return spend_action(play, savage(sheet), actions) if sheet else labelled([("multi_action", -2 * (actions - 1))])


_SPECIAL_ONLY = {*SpecialFields.model_fields, "task"} - TraitFields.model_fields.keys()


def _kind_of(request: Any) -> str:
    if not isinstance(request, dict):
        return f"<{getattr(request, 'kind', None)}>"
    named = next((kind for kind in ("notation", "dice_table") if kind in request), None)
    implied = named or ("special" if _SPECIAL_ONLY & request.keys() else "trait")
    return f"<{request.get('kind', implied)}>"


BY_KIND = Discriminator(
    _kind_of,
    custom_error_type="unknown_kind",
    custom_error_message="a roll is an object with a notation, or a kind: trait, opposed or special",
)
Roll = Annotated[
    Annotated[RollNotation, Tag("<notation>")]
    | Annotated[RollTrait, Tag("<trait>")]
    | Annotated[RollOpposed, Tag("<opposed>")]
    | Annotated[RollSpecial, Tag("<special>")]
    | Annotated[RollDiceTable, Tag("<dice_table>")],
    BY_KIND,
]
