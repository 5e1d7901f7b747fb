"""Events about commands, paused actions, decisions, plans and undo."""

from typing import Annotated, Any, ClassVar, Literal

from tapete_engine.base.access import GmOnly, Mention, Public, Subject, Unsent
from tapete_engine.base.edits import Edit
from tapete_engine.base.frozen import Id, with_item, without_item
from tapete_engine.base.guarded import Inside, Plain
from tapete_engine.dice.chance import Draw
from tapete_engine.table.actions import Action, Decision
from tapete_engine.table.difference import edited
from tapete_engine.table.event import Event, private
from tapete_engine.table.state import Plan, TableState

DecidedBy = Literal["player", "gm", "orders", "default", "timeout", "lapsed"]


class CommandReceived(Event):
    """A request was accepted. Only the GM and its sender see this event."""

    shown_to: ClassVar = "caller"
    type: Literal["command_received"] = "command_received"
    command: Annotated[str, Public()]
    """The kind of command, such as `resolve_attack`."""
    seat: Annotated[str, Public()]
    """The id of the seat whose request it is; `referee` when a deadline passes."""
    via: Annotated[str | None, Public()] = None
    """The bot or GM seat that sent it on that seat's behalf."""
    planned: Annotated[bool, Public()] = False
    """It is a step of a plan, played now."""
    request: Annotated[dict[str, Any], Public()]
    """What was declared, for the GM to check and amend."""
    undoable: Annotated[bool, Unsent()] = private(default=True)
    draws: Annotated[tuple[Draw, ...], Unsent()] = private(default=())

    def apply(self, state: TableState) -> TableState:
        return state.but(last_command=self.seq) if self.undoable else state


class RuleForced(Event):
    """The GM forced an action that the rules refuse. Only the GM sees this event."""

    shown_to: ClassVar = "gm"
    type: Literal["rule_forced"] = "rule_forced"
    code: Annotated[str, GmOnly()]
    """The error that was overruled."""
    detail: Annotated[str, GmOnly()]
    """What the refusal would have said, in English."""


class ActionPaused(Event):
    """Bookkeeping, with nothing to show: an action stopped to wait. It is sent to the GM, whose `seq` has no gaps."""

    shown_to: ClassVar = "gm"
    type: Literal["action_paused"] = "action_paused"
    paused: Annotated[Action | None, Unsent()] = private(default=None)

    def apply(self, state: TableState) -> TableState:
        return state.but(actions=with_item(state.actions, str(self.action_id), self.paused))


class ActionFinished(Event):
    """Bookkeeping, with nothing to show: a paused action ended. It is sent to the GM, whose `seq` has no gaps."""

    shown_to: ClassVar = "gm"
    type: Literal["action_finished"] = "action_finished"

    def apply(self, state: TableState) -> TableState:
        return state.but(actions=without_item(state.actions, str(self.action_id)))


class DecisionOpened(Event):
    """A question waits for an answer."""

    type: Literal["decision_opened"] = "decision_opened"
    decision: Annotated[str, Public()]
    """Its id."""
    snapshot: Annotated[Decision, Inside()]
    """The whole question, as it now stands."""
    renewed: Annotated[bool, Public()] = False
    """It was open already, and its options, decider or deadline changed."""

    def apply(self, state: TableState) -> TableState:
        return state.but(decisions=with_item(state.decisions, self.decision, self.snapshot))


class DecisionMade(Event):
    """A question was answered."""

    type: Literal["decision_made"] = "decision_made"
    decision: Annotated[str | None, Public()]
    """The id of the decision that this closes; null when it was answered without being asked."""
    kind: Annotated[str, Public()]
    """What was asked, such as `soak` or `reroll`."""
    character: Annotated[Id | None, Subject(with_numbers=True)]
    """The id of the character whose choice it was; null if it was the GM's alone."""
    about: Annotated[Id | None, Mention(subject_without="character")] = None
    """The id of the other character that it concerns."""
    option: Annotated[str, Public()]
    """The id of the option that was taken."""
    by: Annotated[DecidedBy, Public()]
    """Who or what chose. `default` is for a stateless call or a blind roll, and `lapsed` means that no other option was
    left."""
    seat: Annotated[str | None, Public()] = None
    """The id of the seat that answered; null if no person did."""

    def apply(self, state: TableState) -> TableState:
        return state.but(decisions=without_item(state.decisions, self.decision)) if self.decision else state


class PlanSet(Event):
    """A character's plan was set, moved on or cleared. Only the GM and its sender see this event."""

    shown_to: ClassVar = "caller"
    type: Literal["plan_set"] = "plan_set"
    character: Annotated[Id, Subject()]
    """The id of whoever plays it."""
    reason: Annotated[Literal["planned", "played", "cleared"], Public()]
    """`played` is bookkeeping: a step was taken, or the turn is to end once an action is done."""
    steps_left: Annotated[int, Public()]
    """How many steps are still to be played."""
    plan: Annotated[Plan | None, Unsent()] = private(default=None)

    def apply(self, state: TableState) -> TableState:
        if self.plan is None:
            return state.but(plans=without_item(state.plans, self.character))
        return state.but(plans=with_item(state.plans, self.character, self.plan))


class TakenBack(Plain):
    """The command that an undo or an amendment took back."""

    command: str
    """Its kind, such as `resolve_attack`."""
    character: Id | None = None
    """The id of the first character or vehicle that it concerned, if any."""
    amended: bool = False
    """It is played again with changes, in the events that follow."""


class Undone(Event):
    """The GM took back a command. The log keeps its events; read the table again for the state."""

    type: Literal["undone"] = "undone"
    first_seq: Annotated[int, Public()]
    """The events from this one up to the undo no longer count, except messages and those about seats or `meta`."""
    taken_back: Annotated[TakenBack | None, GmOnly(when="was_secret")] = None
    """What it was. If some seat did not see it, null for all but the GM."""
    was_secret: Annotated[bool, Unsent()] = private(default=False)
    edits: Annotated[tuple[Edit, ...], Unsent()] = private(default=())
    restored: Annotated[TableState | None, Unsent()] = private(default=None)
    """The whole table, which older logs hold in place of `edits`."""

    def apply(self, state: TableState) -> TableState:
        return self.restored or edited(state, self.edits)
