"""Starts commands, and moves every paused action on as far as it can go."""

from itertools import pairwise

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Forbidden, Illegal
from tapete_engine.table.actions import Action, Command, Steps
from tapete_engine.table.commands import Act, Entered
from tapete_engine.table.events.actions import ActionFinished, ActionPaused, CommandReceived
from tapete_engine.table.flow import advance
from tapete_engine.table.labels import tell_label
from tapete_engine.table.play import Play


def authorize(play: Play, command: Command) -> None:
    caller = play.caller
    if caller.role == "spectator":
        raise Forbidden("read_only_seat", Phrase("A spectator's seat cannot change the table."))
    if caller.role == "bot":
        detail = Phrase("A bot's seat cannot change the table. A bot acts on behalf of a player's seat.")
        raise Forbidden("read_only_seat", detail)
    if command.gm_only:
        play.require_gm(Phrase("do this"))
    if isinstance(command, Act) and command.force:
        play.require_gm(Phrase("force an action"))
    if isinstance(command, Entered) and not caller.is_gm:
        if command.next_cards:
            raise Forbidden("faces_not_allowed", Phrase("Only the GM may enter cards."))
        if command.faces and not play.state.settings.players_enter_faces:
            raise Forbidden("faces_not_allowed", Phrase("At this table only the GM may enter dice."))


def receive(play: Play, command: Command, *, planned: bool = False) -> None:
    """Log a command, as the start of a new action and a point that undo can go back to."""
    play.action = Action(id=play.next_seq)
    play.first_draws[play.next_seq] = len(play.chance.draws)
    play.emit(
        CommandReceived(
            command=command.tag,
            seat=play.caller.id,
            via=None if planned else play.context.via,
            planned=planned,
            request=command.model_dump(mode="json", exclude_unset=True),
            undoable=command.undoable,
        )
    )


def record_dice(play: Play) -> None:
    """Give each command the dice that it drew, which are only known at the end and which an amendment needs."""
    places = [place for place, event in enumerate(play.events) if isinstance(event, CommandReceived) and event.undoable]
    starts = [play.first_draws[play.events[place].seq] for place in places]
    # The first also keeps what an amendment left over: a hit turned into a miss and back must deal the same damage.
    unused = play.chance.unused_draws
    for place, (start, end) in zip(places, pairwise([*starts, None]), strict=True):
        play.events[place] = play.events[place].but(draws=(*play.chance.draws[start:end], *unused))
        unused = []


def launch(play: Play, command: Command) -> None:
    """Carry a command out under the current action, as far as it goes without an answer."""
    if isinstance(command, Entered):
        if command.next_cards and play.state.system != "savage":
            raise Illegal("wrong_system", Phrase("`next_cards` is not a special rule: that game has no cards."))
        play.chance.enter(command.faces, command.next_cards)
    if isinstance(command, Act):
        orders = command.orders.given() if command.orders else {}
        play.action = play.action.but(actor=command.acting_character, orders=orders)
        play.forced = command.force
    try:
        steps = command.begin(play)
    finally:
        play.forced = False
    if isinstance(command, Act) and command.label:
        tell_label(play, command, command.label)
    _run(play, steps)


def settle(play: Play) -> None:
    """An answer, a spent Benny or a finished action can each unblock others, so go round until nothing moves."""
    while True:
        seen = len(play.events)
        while play.queued:
            queued = play.queued.popleft()
            play.action = queued.but(id=play.next_seq, steps=())
            _run(play, queued.steps)
        for key in list(play.state.actions):
            play.action = play.state.actions[key]
            _run(play, play.action.steps)
        if len(play.events) == seen and not play.queued:
            return


def _run(play: Play, steps: Steps) -> None:
    left = advance(play, steps)
    action = play.action.but(steps=left) if left or play.action.steps else play.action
    before = play.state.actions.get(str(action.id))
    if left and action != before:
        play.emit(ActionPaused(paused=action))
    elif not left and before is not None:
        play.emit(ActionFinished())
    play.actions_run[action.id] = action
