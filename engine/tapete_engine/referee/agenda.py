"""What awaits a seat, and what its characters may do now."""

from datetime import datetime
from typing import Annotated

from tapete_engine.base.access import GmOnly, Mention, Public, Subject
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.either import Encounter
from tapete_engine.referee.actions_left import ActionsLeft, actions_left
from tapete_engine.referee.map_offers import Destination
from tapete_engine.referee.offers import Offer, Offers, trial
from tapete_engine.referee.views import sight_of, view, view_decisions
from tapete_engine.referee.waits import is_to_answer, is_to_play
from tapete_engine.table.actions import Decision
from tapete_engine.table.play import Play
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import Note, TableState

MAX_CHARACTERS = 20
MAX_WITH_DESTINATIONS = 4


class CharacterAgenda(Guarded):
    """What one character may do now."""

    character: Annotated[str, Subject()]
    """Its id."""
    my_turn: Annotated[bool, Public()]
    """It is acting in an encounter. False outside one, where anyone may act."""
    deadline: Annotated[datetime | None, Public()]
    """When the turn ends by itself."""
    offers: Annotated[tuple[Offer, ...], Inside()]
    """Found by trying each against the rules. They set no options."""
    destinations: Annotated[tuple[Destination, ...] | None, Inside()]
    """On a map, the squares that it can move to now, the cheapest first and up to 24 away. Null when the agenda has
    more than 4 characters: ask for one."""
    actions_left: Annotated[ActionsLeft | None, Inside()] = None
    """Savage: what is left of the turn. Null unless it is `my_turn`."""


class Agenda(Guarded):
    """What awaits one seat, and what its characters may do now."""

    seq: Annotated[int, Public()]
    """The number of the table's last event when this was worked out."""
    decisions: Annotated[tuple[Decision, ...], Inside()]
    """Those that are this seat's to answer. The GM's leave out the ones that a seated player will answer."""
    waiting_for: Annotated[tuple[str, ...], Mention()]
    """The characters whose turn or decision the table waits for."""
    notes: Annotated[tuple[Note, ...], GmOnly(instead=())]
    """The GM's to-do list."""
    characters: Annotated[tuple[CharacterAgenda, ...], Inside()]
    """A player's own; for the GM, their own whose turn it is. At most 20."""


def agenda_of(state: TableState, seat: Seat, character: str | None = None, *, force: bool = False) -> Agenda:
    """For the seat's characters; for the GM, those of theirs whose turn it is. `character` asks for just one."""
    if force:
        trial(state, seat).require_gm(Phrase("force an action"))
    hidden, decisions = sight_of(state, seat).hidden, view_decisions(state, seat)
    acting = {one: fight for fight in state.encounters.values() for one in fight.acting_now if one not in hidden}
    if character:
        own = [trial(state, seat).find_own(character).id]
    elif seat.is_gm:
        own = [one for one in acting if is_to_play(state, seat, one)]
    else:
        own = [one for one in seat.characters if one in state.characters]

    deciding = (decision.character for decision in decisions if decision.blocking and decision.character)
    offers = Offers(state, seat, force=force)
    whole = Agenda.unchecked(
        seq=state.seq,
        decisions=tuple(one for one in decisions if is_to_answer(state, seat, one)),
        waiting_for=tuple(dict.fromkeys((*deciding, *acting))),
        notes=tuple(state.notes.values()),
        characters=tuple(
            _character_agenda(offers, trial(state, seat), one, acting.get(one), len(own))
            for one in own[:MAX_CHARACTERS]
        ),
    )
    return view(state, seat, whole)


def _character_agenda(
    offers: Offers, play: Play, character: str, acting_in: Encounter | None, among: int
) -> CharacterAgenda:
    return CharacterAgenda(
        character=character,
        my_turn=acting_in is not None,
        deadline=acting_in.deadline if acting_in else None,
        offers=tuple(offers.of(character)),
        destinations=offers.destinations(character) if among <= MAX_WITH_DESTINATIONS else None,
        actions_left=actions_left(play, character) if acting_in else None,
    )
