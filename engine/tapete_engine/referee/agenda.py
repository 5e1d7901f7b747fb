"""What awaits a seat, and what its characters may do now. Each offer is found by trying it, so it cannot be wrong."""

from collections.abc import Container, Iterator
from datetime import datetime
from typing import Annotated, Any

from pydantic import ConfigDict, TypeAdapter

from tapete_engine.base.access import GmOnly, Mention, Public, Subject, Tailored
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.base.refusal import Refusal
from tapete_engine.dice.chance import Chance
from tapete_engine.referee.catalogue import CharacterAction
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.verbs import ChaseManeuver, ResolveAttack
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.referee.views import sight_of, view, view_decisions
from tapete_engine.savage.lookup import places
from tapete_engine.table.actions import Decision
from tapete_engine.table.play import Context, Play
from tapete_engine.table.ruleset import Candidate, Route
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import Note, TableState

_ON_FIRST_USE = ConfigDict(defer_build=True)
_READERS: dict[Route, TypeAdapter[Any]] = {
    "roll": TypeAdapter(Roll, config=_ON_FIRST_USE),
    "resolve-attack": TypeAdapter(ResolveAttack),
    "chase-maneuver": TypeAdapter(ChaseManeuver),
    "actions": TypeAdapter(CharacterAction, config=_ON_FIRST_USE),
}
# Refusals that are about the actor, so that no other target would do better.
_ACTORS_OWN = ("out_of_turn", "cannot_act", "no_actions_left", "no_ammunition", "weapon_unusable", "not_in_encounter")
MAX_CHOICES = 60
MAX_CHARACTERS = 20


class Offer(Guarded):
    """A request that would be accepted now."""

    route: Annotated[Route, Public()]
    """Where to post it, under the table's path."""
    request: Annotated[dict[str, Any], Tailored()]
    """Ready to send. With `choose`, it has the first choice filled in."""
    choose: Annotated[str | None, Public()]
    """The field that takes one of `choices`; null if there is nothing to choose. A list takes it as its one item, and
    `targets` as that item's `character` or `vehicle`."""
    choices: Annotated[tuple[str, ...], Tailored()]
    """Ids of characters, vehicles or chase groups."""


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


def agenda_of(state: TableState, seat: Seat, character: str | None = None) -> Agenda:
    """For the seat's characters; for the GM, those of theirs whose turn it is. `character` asks for just one."""
    hidden, decisions = sight_of(state, seat).hidden, view_decisions(state, seat)
    acting = [one for encounter in state.encounters.values() for one in encounter.acting_now if one not in hidden]
    if character:
        own = [_trial(state, seat).find_own(character).id]
    elif seat.is_gm:
        own = [one for one in acting if not state.is_seated(one) and not state.characters[one].is_down]
    else:
        own = [one for one in seat.characters if one in state.characters]

    def is_mine(decision: Decision) -> bool:
        if seat.is_gm:
            return decision.character is None or not state.is_seated(decision.character)
        return decision.character in seat.characters

    deciding = (decision.character for decision in decisions if decision.blocking and decision.character)
    whole = Agenda.unchecked(
        seq=state.seq,
        decisions=tuple(filter(is_mine, decisions)),
        waiting_for=tuple(dict.fromkeys((*deciding, *acting))),
        notes=tuple(state.notes.values()),
        characters=tuple(_character_agenda(state, seat, one, hidden) for one in own[:MAX_CHARACTERS]),
    )
    return view(state, seat, whole)


def _trial(state: TableState, seat: Seat) -> Play:
    return Play(state, Context(Chance(lambda _: 1), caller=seat))


def _character_agenda(state: TableState, seat: Seat, character: str, hidden: Container[str]) -> CharacterAgenda:
    encounter = state.encounter_of(character)
    my_turn = encounter is not None and character in encounter.acting_now
    everyone = encounter.characters if encounter else tuple(state.characters)
    is_players = state.is_player_character

    def likeliest_target_first(one: str) -> tuple[bool, bool]:
        return state.characters[one].is_down, is_players(one) == is_players(character)

    others = sorted((one for one in everyone if one != character and one not in hidden), key=likeliest_target_first)
    choices = {
        "characters": others[:MAX_CHOICES],
        "targets": [*others, *(one for one in state.vehicles if one not in hidden)][:MAX_CHOICES],
        "target_group": [place.group.id for place in places(state) if character not in place.group.characters],
    }
    candidates = ruleset_of(state).candidates(_trial(state, seat), state.characters[character])
    offers = (_offer(state, seat, one, choices.get(one.choose or "", choices["characters"])) for one in candidates)
    return CharacterAgenda(
        character=character,
        my_turn=my_turn,
        deadline=encounter.deadline if encounter and my_turn else None,
        offers=tuple(filter(None, offers)),
    )


def _offer(state: TableState, seat: Seat, candidate: Candidate, choices: list[str]) -> Offer | None:
    accepted = dict(_accepted(state, seat, candidate, choices if candidate.choose else [""]))
    if not accepted:
        return None
    request = next(iter(accepted.values()))
    return Offer(route=candidate.route, request=request, choose=candidate.choose, choices=tuple(filter(None, accepted)))


def _accepted(
    state: TableState, seat: Seat, candidate: Candidate, choices: list[str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    for choice in choices:
        request = {**candidate.request, **_filled(state, candidate.choose, choice)}
        try:
            _READERS[candidate.route].validate_python(request).begin(_trial(state, seat))
        except Refusal as refusal:
            if refusal.code in _ACTORS_OWN:
                return
        else:
            yield choice, request


def _filled(state: TableState, field: str | None, choice: str) -> dict[str, Any]:
    if field == "targets":
        return {field: [{"vehicle" if choice in state.vehicles else "character": choice}]}
    return {field: [choice] if field == "adjacent_foes" else choice} if field else {}
