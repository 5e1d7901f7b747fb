"""Planning a turn ahead, and taking the plan back."""

from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.referee.attack_request import Target
from tapete_engine.referee.catalogue import CharacterAction
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.verbs import ChaseManeuver, ResolveAttack
from tapete_engine.referee.planned_turns import set_plan
from tapete_engine.savage.powers.request import CastTarget
from tapete_engine.table.actions import Command, Steps
from tapete_engine.table.commands import Act
from tapete_engine.table.play import Play
from tapete_engine.table.runner import authorize
from tapete_engine.table.state import Plan
from tapete_engine.table.turn_order import require_encounter


def _as_cast(target: Target) -> CastTarget:
    return CastTarget.model_validate(target.model_dump(include=set(CastTarget.model_fields), exclude_unset=True))


class PlanStep(Frozen):
    """Exactly one request, under the name of its route. It takes no `faces`, `next_cards` or `end_turn`."""

    resolve_attack: ResolveAttack | None = None
    """A body for `resolve-attack`."""
    fallback_targets: Annotated[tuple[Target, ...], Field(max_length=20)] = ()
    """Tried one by one if the attack's or the casting's own targets are down, or it is refused."""
    cast: Cast | None = Field(default=None, exclude_if=lambda cast: cast is None)
    """A body for `cast`. Left out if null."""
    chase_maneuver: ChaseManeuver | None = None
    """A body for `chase-maneuver`."""
    roll: Roll | None = None
    """A body for `roll`."""
    action: CharacterAction | None = None
    """A body for `actions`."""

    @model_validator(mode="after")
    def _is_one_request(self) -> Self:
        given = [one for one in (self.resolve_attack, self.cast, self.chase_maneuver, self.roll, self.action) if one]
        if len(given) != 1 or (self.fallback_targets and not (self.resolve_attack or self.cast)):
            raise ValueError(Phrase("a step is one of resolve_attack, cast, chase_maneuver, roll and action"))
        if given[0].faces or given[0].next_cards or given[0].end_turn:
            raise ValueError(Phrase("a planned step takes no faces, next_cards or end_turn"))
        return self

    def commands(self) -> tuple[Act, ...]:
        if attack := self.resolve_attack:
            return (attack, *(attack.but(targets=(target,), at=None) for target in self.fallback_targets))
        if cast := self.cast:
            return (cast, *(cast.but(targets=(_as_cast(target),), at=None) for target in self.fallback_targets))
        return tuple(one for one in (self.chase_maneuver, self.roll, self.action) if one)


class PlanFields(Frozen):
    """A character's next turn, to be played when it comes up."""

    steps: Annotated[tuple[PlanStep, ...], Field(max_length=10)] = ()
    """Played in order, with the rights of the seat that sent them."""
    end_turn: bool = True
    """End the turn after the last step, if all who share the card have had theirs."""
    if_illegal: Literal["ask", "skip"] = "ask"
    """What happens to a step that the rules refuse when its time comes. If this is left out, `prudent` and
    `heroic` orders skip it."""


class SetPlan(PlanFields, Command, tag="set_plan"):
    gm_only: ClassVar[bool] = False
    character: Id
    must_ask: bool = False
    """The request spelt out `ask`, which overrides orders that never do."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out(cls, given: Any) -> Any:
        """The log shows the whole plan, defaults included, so what was left out is noted first."""
        if not isinstance(given, dict):
            return given
        return {**dict(PlanFields()), "must_ask": given.get("if_illegal") == "ask", **given}

    def begin(self, play: Play) -> Steps:
        sheet = play.find_own(self.character)
        if not require_encounter(play, sheet).has_order:
            raise Illegal("not_applicable", Phrase("This encounter has no turn order, so act at once."))
        steps = tuple(step.commands() for step in self.steps)
        for command in (one for step in steps for one in step):
            authorize(play, command)
            for target in command.targets if isinstance(command, ResolveAttack | Cast) else ():
                if target.character:
                    play.find(target.character)
            if command.acting_character not in (None, sheet.id):
                other = play.name_of(command.acting_character or "")
                raise Malformed(
                    "invalid_request", Phrase("A step is for {other}, not {who}.", other=other, who=sheet.label)
                )
        plan = Plan(
            seat=play.caller.id,
            steps=steps,
            end_turn=self.end_turn,
            skips_illegal=self.if_illegal == "skip",
            asks_illegal=self.must_ask,
            waits_for_card=True,
        )
        set_plan(play, sheet.id, plan, "planned")
        return ()


class ClearPlan(Command, tag="clear_plan"):
    gm_only: ClassVar[bool] = False
    character: Id

    def begin(self, play: Play) -> Steps:
        if play.find_own(self.character).id in play.state.plans:
            set_plan(play, self.character, None, "cleared")
        return ()
