"""Taking a command back, and amending an action with the same dice."""

from typing import Any, ClassVar, NamedTuple, cast

from tapete_engine.base.patch import merged
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.base.stored import class_tagged
from tapete_engine.base.validation import validated
from tapete_engine.model.piece import Piece
from tapete_engine.referee.commands.decisions import AnswerDecision, ExpireDeadlines
from tapete_engine.referee.commands.meta import with_meta_of
from tapete_engine.referee.commands.pieces import unseat
from tapete_engine.referee.conduct import conduct
from tapete_engine.referee.planned_turns import drop_begun_plans
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.referee.taken_back import undone
from tapete_engine.referee.views import view_decision
from tapete_engine.table.actions import Command, Decision, Steps
from tapete_engine.table.calling import Call
from tapete_engine.table.commands import Act
from tapete_engine.table.difference import difference
from tapete_engine.table.events.actions import CommandReceived, Undone
from tapete_engine.table.play import Play
from tapete_engine.table.state import TableState

MAX_ANSWERS_AMENDED = 100


class _Past(NamedTuple):
    received: CommandReceived
    before: TableState

    @property
    def answered(self) -> Decision | None:
        return self.before.decisions.get(self.received.request.get("decision", ""))

    @property
    def request(self) -> dict[str, Any]:
        """Entered dice are among the recorded ones, so they are not entered again."""
        return {name: value for name, value in self.received.request.items() if name not in ("faces", "next_cards")}


def _last_command(play: Play, state: TableState) -> _Past:
    history = play.context.history
    if state.last_command is None or history is None:
        raise Illegal("nothing_to_undo", Phrase("There is nothing left to take back."))
    return _Past(cast(CommandReceived, history.event(state.last_command)), history.state_before(state.last_command))


def _secrets_of(piece: Piece | None) -> tuple[object, ...] | None:
    return (piece.hidden, piece.secret_stats, piece.notes) if piece else None


def _restore(play: Play, past: _Past, *, amended: bool = False) -> None:
    """Deadlines start afresh. Seats and `meta` stay as they are, but seats get no secret back that was not theirs."""
    before = with_meta_of(play.state, past.before)
    restored = before.but(
        seats=play.state.seats,
        decisions={key: decision.but(deadline=None) for key, decision in before.decisions.items()},
        encounters={key: encounter.but(deadline=None) for key, encounter in before.encounters.items()},
    )
    edits = difference(play.state, restored)
    changed = {edit.path[:2] for edit in edits if edit.op != "move"}
    sheets = [sheet for one, sheet in before.characters.items() if ("characters", one) in changed]
    vehicles = [vehicle for one, vehicle in before.vehicles.items() if ("vehicles", one) in changed]
    play.involved.update(dict.fromkeys(sheet.id for sheet in sheets))
    back = [one for one in (*sheets, *vehicles) if _secrets_of(one) != _secrets_of(play.state.piece(one.id))]
    play.emit(undone(play, past.received, before, amended=amended).but(edits=edits))
    for piece in back:
        unseat(play, piece, keeping=before.seats_running(piece.id))
    ruleset_of(play.state).roster_changed(play)


def next_undo(play: Play) -> Undone:
    """What an undo would take back now, without its edits."""
    play.require_gm(Phrase("do this"))
    past = _last_command(play, play.state)
    return undone(play, past.received, past.before, amended=False)


class Undo(Command, tag="undo"):
    undoable: ClassVar[bool] = False
    first_seq: int | None = None

    def begin(self, play: Play) -> Steps:
        past = _last_command(play, play.state)
        if self.first_seq not in (None, past.received.seq):
            raise Illegal("not_applicable", Phrase("That is no longer the last step, so nothing was taken back."))
        _restore(play, past)
        if past.received.planned:
            drop_begun_plans(play)
        return ()


class Amend(Command, tag="amend"):
    """Undo the last action, and run it again with changes and the same dice. Its answers are given again too."""

    undoable: ClassVar[bool] = False
    changes: dict[str, Any]
    """A merge patch of the action's request, such as `{"targets": {"0": {"cover": 2}}}`."""
    action_id: int | None = None
    """The `action_id` of the events that you mean. It is refused if somebody has acted since."""

    def begin(self, play: Play) -> Steps:
        past, answers = _last_action(play)
        amended = self._amended(play, past, answers)
        _restore(play, past, amended=True)
        play.chance.replay(draw for one in (past, *answers) for draw in one.received.draws)
        conduct(play, amended, planned=past.received.planned)
        reported = play.reported_action
        for answer in answers:
            _answer_again(play, answer)
        play.reported_action = reported
        return ()

    def _amended(self, play: Play, past: _Past, answers: list[_Past]) -> Command:
        kind, last = (
            class_tagged(past.received.command),
            Phrase("`{command}` (action {action})", command=past.received.command, action=past.received.action_id),
        )
        if not issubclass(kind, Act | Call):
            raise Illegal(
                "not_amendable",
                Phrase("The last command was {last}, which is not a character's action or a roll.", last=last),
            )
        answered = answers[-1].answered if answers else None
        meant = self.action_id or (answered.action_id if answered and answered.blocking else past.received.action_id)
        if meant != past.received.action_id:
            raise Illegal(
                "not_amendable",
                Phrase(
                    "Action {meant} is not the last one: {last} came after it. Undo that first.", meant=meant, last=last
                ),
            )
        try:
            return validated(kind, merged(_heard_by_its_sender(past, play), self.changes))
        except Malformed as error:
            raise Malformed(
                "invalid_request",
                Phrase("The changes do not fit the last action, {last}: {problem}", last=last, problem=error.detail),
            ) from None


def _last_action(play: Play) -> tuple[_Past, list[_Past]]:
    """The last command that was not an answer or a timeout, and those that came after it."""
    answers: list[_Past] = []
    past = _last_command(play, play.state)
    while past.received.command in (AnswerDecision.tag, ExpireDeadlines.tag) and len(answers) < MAX_ANSWERS_AMENDED:
        answers.insert(0, past)
        past = _last_command(play, past.before)
    return past, answers


def _heard_by_its_sender(past: _Past, play: Play) -> dict[str, Any]:
    """The GM sends the amended request, and a whisper must still reach whoever sent the first."""
    request = past.request
    # A move's `to` is a square.
    names_seats = isinstance(request.get("to"), list) and request["to"]
    if request.get("visibility") != "whisper" and not names_seats:
        return request
    return {
        **request,
        "to": [seat for seat in (past.received.seat, *request.get("to", ())) if seat in play.state.seats],
    }


def _answer_again(play: Play, answer: _Past) -> None:
    """Only if the same question has come up again. It is still its sender's answer, if they still run the character."""
    was = answer.answered
    for decision in play.state.decisions.values():
        same = was is not None and _question(decision) == _question(was)
        if same and any(option.id == answer.request["option"] for option in decision.options):
            sender = play.state.seats.get(answer.received.seat)
            theirs = sender and decision.character and sender.runs(decision.character)
            with play.as_seat(
                sender if sender and theirs and view_decision(play.state, decision, sender) else play.caller
            ):
                conduct(play, AnswerDecision.model_validate({**answer.request, "decision": decision.id}))
            return


def _question(decision: Decision) -> tuple[object, ...]:
    return decision.kind, decision.character, decision.about, decision.details.get("purpose")
