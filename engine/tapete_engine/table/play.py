"""One command being carried out. Rules read the state and emit events through it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from typing import NamedTuple, Protocol, TypeVar

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.presets import Preset
from tapete_engine.base.refusal import Forbidden, Illegal, IllegalCode, Missing, Overrun
from tapete_engine.dice.chance import Chance
from tapete_engine.model.either import Rules, Sheet
from tapete_engine.model.piece import Piece
from tapete_engine.table.actions import Action, Result, Steps
from tapete_engine.table.event import Event
from tapete_engine.table.events.actions import DecidedBy, RuleForced
from tapete_engine.table.events.table import NoteAdded, NoteClosed
from tapete_engine.table.holds import Holds
from tapete_engine.table.seats import REFEREE, Seat
from tapete_engine.table.secrecy import Secrecy
from tapete_engine.table.state import TableState

_Orders = TypeVar("_Orders", bound=Preset)
_Result = TypeVar("_Result", bound=Result)

MAX_OPEN_NOTES = 200
MAX_EVENTS = 10_000
MAX_TRIES = 2_000
_EVENTS_BETWEEN_LOOKS = 32

Watch = Callable[[], None]


class History(Protocol):
    """The log so far, which undo reads."""

    def state_before(self, seq: int) -> TableState: ...

    def event(self, seq: int) -> Event: ...


class Context(NamedTuple):
    """Everything outside the state that a command depends on."""

    chance: Chance
    caller: Seat = REFEREE
    via: str | None = None
    """The seat that acts on the caller's behalf."""
    now: datetime | None = None
    history: History | None = None
    stateless: bool = False
    """Nothing pauses: decisions go to standing orders, or else to their defaults."""
    watch: Watch | None = None
    """Called now and then during a long command, which it can abandon by raising anything but a refusal."""


class Choice(NamedTuple):
    """The answer to a question."""

    option: str
    by: DecidedBy
    characters: tuple[str, ...] = ()
    text: str = ""


class Play:
    def __init__(self, state: TableState, context: Context) -> None:
        self.state = state
        self.context = context
        self.chance = context.chance
        self.caller = context.caller
        self.events: list[Event] = []
        self.action = Action(id=state.seq + 1)
        self.reported_action = self.action.id
        """The action whose result the caller wants."""
        self.actions_run: dict[int, Action] = {}
        self.queued: deque[Action] = deque()
        self.answers: dict[str, Choice] = {}
        self.involved: dict[str, None] = {}
        """The characters and vehicles that were named or touched, in order."""
        self.first_draws: dict[int, int] = {}
        """By the `seq` of each command received, how many dice had been drawn before it."""
        self.forced = False
        self.timed_out = False
        self.overdue: dict[str, bool] = {}
        """The decisions whose time is up, each with whether it goes to the GM whatever it asks."""
        self.overran = False
        """A planned step was taken back for doing too much, so no other is tried in this command."""
        self.squares_searched = 0
        """For paths on a map, by everything in this command."""
        self._tries = 0
        self._holds = Holds()
        self._seq = state.seq
        self._causes: tuple[str, ...] = ()

    @property
    def rules(self) -> Rules:
        return self.state.rules

    @property
    def next_seq(self) -> int:
        """Unique for the life of the table, so it also makes ids."""
        return self._seq + 1

    @property
    def fresh_deadline(self) -> datetime | None:
        settings, now = self.state.settings, self.context.now
        if settings.deadline_seconds is None or settings.deadlines_paused or now is None:
            return None
        return now + timedelta(seconds=settings.deadline_seconds)

    def emit(self, event: Event) -> None:
        if len(self.events) >= MAX_EVENTS:
            raise Overrun(
                Phrase(
                    "One command may make at most {most:,} events. Do less at once, or change the standing orders "
                    "that repeat it.",
                    most=MAX_EVENTS,
                )
            )
        context = self.context
        if context.watch and not (len(self.events) + 1) % _EVENTS_BETWEEN_LOOKS:
            context.watch()
        self._seq += 1
        before, subjects = self.state, event.subjects()
        for subject in subjects:
            self.involved[subject] = None
        # The rule has only just built the event, so it is finished in place and not copied.
        if (fields := vars(event))["seq"]:
            raise TypeError(f"this {event.type} has been emitted already")
        fields["seq"], fields["action_id"], fields["at"] = self._seq, self.action.id, context.now
        self.state = event.apply(before)
        if not context.stateless:
            fields["secrecy"] = self._secrecy(event, subjects, before)
        self.events.append(event)

    def count_try(self) -> None:
        """For an attack that is tried on one target after another. A refused one leaves no event to count."""
        self._tries += 1
        if self._tries > MAX_TRIES:
            raise Overrun(
                Phrase("One command may try at most {most:,} attacks. Name the weapon or the targets.", most=MAX_TRIES)
            )
        if self.context.watch:
            self.context.watch()

    def _secrecy(self, event: Event, subjects: list[str], before: TableState) -> Secrecy | None:
        hidden: tuple[str, ...] = ()
        veiled: tuple[str, ...] = ()
        for one in dict.fromkeys((*subjects, *self._causes)):
            piece = self.state.piece(one) or before.piece(one)
            # An id that is nobody's may be that of somebody who is yet to be added, hidden.
            if piece is None or piece.hidden:
                hidden += (one,)
            if piece and piece.secret_stats:
                veiled += (one,)
        audience = self._audience(event)
        if audience is None and not hidden and not veiled:
            return None
        return Secrecy(audience=audience, hidden=hidden, veiled=veiled)

    def _audience(self, event: Event) -> tuple[str, ...] | None:
        if event.shown_to != "all":
            return (self.caller.id,) if event.shown_to == "caller" else ()
        audience = self.action.audience
        if audience is not None and event.reaches_its_player:
            return tuple(dict.fromkeys((*audience, *self.state.seats_running(vars(event)["character"]))))
        return audience

    def is_kept_from(self, character: str) -> bool:
        """Whether the character has a player, who may not see this action."""
        audience = self.action.audience
        if audience is None:
            return False
        players = self.state.seats_running(character)
        return bool(players) and set(players).isdisjoint(audience)

    def is_unaware(self, character: str) -> bool:
        """Whether the character's player neither sees this action nor sent it."""
        return self.is_kept_from(character) and character not in self.caller.characters

    def require(self, allowed: object, code: IllegalCode, detail: str) -> None:
        if not allowed:
            self.refuse_unless_forced(code, detail)

    def refuse_unless_forced(self, code: IllegalCode, detail: str) -> None:
        """On a point of the rules, which the GM may force an action past."""
        if not self.forced:
            raise Illegal(code, detail)
        self.emit(RuleForced(code=code, detail=detail))

    def require_gm(self, what: str) -> None:
        if not self.caller.is_gm:
            raise Forbidden("gm_only", Phrase("Only the GM may {what}.", what=what))

    def can_see(self, piece: Piece) -> bool:
        return not piece.hidden or self.caller.runs(piece.id)

    def name_of(self, piece_id: str) -> str:
        """For a refusal. Of one that the caller may not know, it gives back only the id that they sent."""
        piece = self.state.piece(piece_id)
        return piece.label if piece and self.can_see(piece) else piece_id

    def find(self, character: str) -> Sheet:
        """A character that the caller named. A hidden one looks like an absent one."""
        sheet = self.state.characters.get(character)
        if sheet is None or not self.can_see(sheet):
            raise Missing("unknown_character", Phrase("There is no character {character!r}.", character=character))
        self.involved[character] = None
        return sheet

    def find_seat(self, seat: str) -> Seat:
        if seat not in self.state.seats:
            raise Missing("unknown_seat", Phrase("There is no seat {seat!r}.", seat=seat[:80]))
        return self.state.seats[seat]

    def whisper(self, character: str | None, to: tuple[str, ...]) -> None:
        """Keeps this action to the GM, its sender, the character's player and these seats."""
        players = self.state.seats_running(character) if character else ()
        heard_by = (self.caller.id, *players, *(self.find_seat(seat).id for seat in to))
        self.action = self.action.but(audience=tuple(dict.fromkeys(heard_by)))

    def find_free(self, character: str) -> Sheet:
        """As `find`, for a character whom the command will affect."""
        sheet = self.find(character)
        self.require_free(sheet)
        return sheet

    def find_own(self, character: str) -> Sheet:
        sheet = self.find(character)
        if not self.caller.runs(character):
            raise Forbidden("not_your_character", Phrase("{who} is not your character.", who=sheet.label))
        return sheet

    def find_actor(self, character: str) -> Sheet:
        """The character who carries the command out."""
        sheet = self.find_own(character)
        self.require_free(sheet)
        return sheet

    def require_free(self, piece: Piece) -> None:
        if self.is_held(piece.id):
            raise Illegal(
                "decision_pending", Phrase("What happens to {piece} waits for an open decision.", piece=piece.label)
            )

    def is_held(self, piece: str) -> bool:
        """Whether another, paused action still depends on this character or vehicle."""
        paused = self.state.actions
        return bool(paused) and any(other != self.action.id for other in self._holds.on(piece, paused))

    def orders(self, character: str, own: _Orders) -> _Orders:
        """A character's standing orders, with those given for this action on top."""
        return own.overridden_by(self.action.orders) if self.action.orders and character == self.action.actor else own

    def report(self, result: Result) -> None:
        self.action = self.action.but(result=result)

    def result(self, kind: type[_Result]) -> _Result | None:
        """This action's summary so far, if it is of that kind."""
        return self.action.result if isinstance(self.action.result, kind) else None

    def has_happened(self, what: str) -> bool:
        """Whether `first_time` has been asked of it in this action."""
        return what in self.action.marks

    def first_time(self, what: str) -> bool:
        """True once in an action for each thing."""
        if self.has_happened(what):
            return False
        self.action = self.action.but(marks=(*self.action.marks, what))
        return True

    def spawn(self, steps: Steps, *, inherit_orders: bool = False, audience: tuple[str, ...] | None = None) -> None:
        """Run steps as an action of their own, after this one has got as far as it can."""
        actor, orders = (self.action.actor, self.action.orders) if inherit_orders else (None, {})
        self.queued.append(Action(id=0, actor=actor, orders=orders, audience=audience, steps=steps))

    def note(self, kind: str, character: str | None = None, text: str = "") -> None:
        """Leave something to the GM. Past the limit, the oldest note leaves the list and stays in the log."""
        if len(self.state.notes) >= MAX_OPEN_NOTES:
            oldest = next(iter(self.state.notes.values()))
            self.emit(NoteClosed(note=oldest.id, character=oldest.character))
        self.emit(NoteAdded(note=str(self.next_seq), kind=kind, character=character, text=text))

    @contextmanager
    def as_seat(self, seat: Seat) -> Iterator[None]:
        """For what is done in another's name: a planned turn, or a reaction that the rules themselves start."""
        caller, self.caller = self.caller, seat
        try:
            yield
        finally:
            self.caller = caller

    @contextmanager
    def caused_by(self, character: str) -> Iterator[None]:
        """For events that would give a hidden character away without naming them. See `Cause`."""
        causes, self._causes = self._causes, (*self._causes, character)
        try:
            yield
        finally:
            self._causes = causes

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """Take back whatever the block did if it raises."""
        kept = (self.state, self.action, self._seq, self.queued.copy(), self.involved.copy())
        count, drawn = len(self.events), len(self.chance.draws)
        try:
            yield
        except Exception:
            self.state, self.action, self._seq, self.queued, self.involved = kept
            del self.events[count:], self.chance.draws[drawn:]
            raise
