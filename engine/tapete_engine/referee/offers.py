"""What a character may do now. Each offer is found by trying it, once for all actors and targets that are alike."""

from collections.abc import Hashable, Iterator
from functools import cache, cached_property, partial
from operator import not_
from typing import Annotated, Any, NamedTuple

from pydantic import ConfigDict, Field, TypeAdapter

from tapete_engine.base.access import Public, Tailored
from tapete_engine.base.guarded import Guarded
from tapete_engine.base.refusal import Refusal
from tapete_engine.dice.chance import Chance
from tapete_engine.referee.catalogue import CharacterAction
from tapete_engine.referee.commands.casting import Cast
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.verbs import ChaseManeuver, ResolveAttack
from tapete_engine.referee.map_offers import Destination, Viewpoint, destinations
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.referee.views import sight_of
from tapete_engine.savage.lookup import places
from tapete_engine.table.map.board import Board, board_in
from tapete_engine.table.play import Context, Play
from tapete_engine.table.ruleset import Candidate, Likeness, Route
from tapete_engine.table.seats import Seat
from tapete_engine.table.state import TableState

_ON_FIRST_USE = ConfigDict(defer_build=True)
_READERS: dict[Route, TypeAdapter[Any]] = {
    "roll": TypeAdapter(Roll, config=_ON_FIRST_USE),
    "resolve-attack": TypeAdapter(ResolveAttack),
    "cast": TypeAdapter(Cast),
    "chase-maneuver": TypeAdapter(ChaseManeuver),
    "actions": TypeAdapter(CharacterAction, config=_ON_FIRST_USE),
}
# Refusals that are about the actor, so that no other target would do better.
_ACTORS_OWN = ("out_of_turn", "cannot_act", "no_actions_left", "no_ammunition", "weapon_unusable", "not_in_encounter")
MAX_CHOICES = 60

_Verdicts = dict[Hashable, bool]
"""By kind of choice, whether a candidate is accepted."""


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
    situations: Annotated[tuple[str, ...], Tailored()] = Field(default=(), exclude_if=not_)
    """Savage: the situational Edges and Hindrances that could bear on it. List those that hold in its `situations`,
    which an attack has in `options`. Left out if empty."""


class Withheld(NamedTuple):
    route: Route
    request: dict[str, Any]
    refusal: Refusal


class _Choices:
    """Ids to choose from, each with its kind. The first of a kind is tried for all of it."""

    def __init__(self, kinds: dict[str, Hashable]) -> None:
        self._kinds = kinds
        self.firsts = {kind: choice for choice, kind in reversed(kinds.items())}

    @property
    def likeliest(self) -> tuple[str, ...]:
        """One, unless there are none."""
        return tuple(self._kinds)[:1]

    def accepted(self, verdicts: _Verdicts) -> tuple[str, ...]:
        if all(verdicts.values()):
            return tuple(self._kinds)
        return tuple(choice for choice, kind in self._kinds.items() if verdicts[kind]) if any(verdicts.values()) else ()


_NOTHING_TO_CHOOSE = _Choices({"": ""})


def trial(state: TableState, seat: Seat) -> Play:
    """A command that is carried out here is stored nowhere."""
    return Play(state, Context(Chance(lambda _: 1), caller=seat))


class Offers:
    """Those of one seat at one moment."""

    def __init__(self, state: TableState, seat: Seat, *, force: bool = False) -> None:
        self._state, self._seat, self._force = state, seat, force
        self._play, self._ruleset = trial(state, seat), ruleset_of(state)
        self._hidden = sight_of(state, seat).hidden
        self._verdicts: dict[Hashable, _Verdicts] = {}
        self._kinds: dict[Hashable, int] = {}
        self._kind_of = cache(self._kind_of_choice)
        self._in_order = cache(self._likeliest_targets_first)
        self._encounters = {one: fight.id for fight in state.encounters.values() for one in fight.characters}

    def of(self, character: str) -> Iterator[Offer]:
        for candidate, _, accepted in self._tried(character):
            if accepted:
                yield Offer(
                    route=candidate.route,
                    request=self._request(candidate, accepted[0]),
                    choose=candidate.choose,
                    choices=accepted if candidate.choose else (),
                    situations=self._ruleset.situations(self._play, self._state.characters[character], candidate),
                )

    def withheld(self, character: str) -> Iterator[Withheld]:
        """What is not offered, with the refusal that it meets on the likeliest choice."""
        for candidate, choices, accepted in self._tried(character):
            for choice in () if accepted else choices.likeliest:
                if refusal := self._refusal(candidate, choice):
                    yield Withheld(candidate.route, self._request(candidate, choice), refusal)

    def _tried(self, character: str) -> Iterator[tuple[Candidate, _Choices, tuple[str, ...]]]:
        """Each candidate, with its choices and those of them that are accepted."""
        # Whoever holds somebody, or is otherwise named by a condition, is like nobody else.
        named = character in self._sources and character
        board = self._board_of(character)
        viewpoint = Viewpoint(self._play, board, character) if board else None
        actor = (
            self._play.is_held(character),
            self._state.is_player_character(character),
            named,
            viewpoint and viewpoint.alike,
        )
        choices_for = cache(partial(self._choices, character, viewpoint))
        candidates = self._ruleset.candidates(self._play, self._state.characters[character])
        fitted = viewpoint.fitted(candidates) if viewpoint else candidates
        for candidate in map(_forced, fitted) if self._force else fitted:
            _, _, field, alike, choices_alike = candidate
            choices = choices_for(_list_for(field), choices_alike) if field else _NOTHING_TO_CHOOSE
            verdicts = {} if alike is None else self._verdicts.setdefault((actor, alike), {})
            if not choices.firsts.keys() <= verdicts.keys():
                self._try_the_untried(candidate, choices, verdicts)
            yield candidate, choices, choices.accepted(verdicts)

    def destinations(self, character: str) -> tuple[Destination, ...]:
        return destinations(self._play, character)

    def _board_of(self, piece: str) -> Board | None:
        return next((board for board in self._boards if piece in board), None)

    @cached_property
    def _boards(self) -> list[Board]:
        """Shared by all characters, since each remembers the lines that it has traced."""
        return [board for one in self._state.encounters if (board := board_in(self._state, one))]

    def _try_the_untried(self, candidate: Candidate, choices: _Choices, verdicts: _Verdicts) -> None:
        for kind, choice in choices.firsts.items():
            if kind in verdicts:
                continue
            if refusal := self._refusal(candidate, choice):
                verdicts.update(dict.fromkeys(choices.firsts if refusal.code in _ACTORS_OWN else (kind,), False))
            else:
                verdicts[kind] = True

    def _refusal(self, candidate: Candidate, choice: str) -> Refusal | None:
        command = _READERS[candidate.route].validate_python(self._request(candidate, choice))
        play = trial(self._state, self._seat)
        play.forced = self._force
        try:
            command.begin(play)
        except Refusal as refusal:
            return refusal
        return None

    def _request(self, candidate: Candidate, choice: str) -> dict[str, Any]:
        field = candidate.choose
        if field == "targets":
            return {
                **candidate.request,
                field: [{"vehicle" if choice in self._state.vehicles else "character": choice}],
            }
        return (
            {**candidate.request, field: [choice] if field in ("adjacent_foes", "victims") else choice}
            if field
            else candidate.request
        )

    def _choices(self, character: str, viewpoint: Viewpoint | None, field: str, likeness: Likeness | None) -> _Choices:
        state = self._state
        if field == "target_group":
            return _Choices({it.group.id: it.group.id for it in places(state) if character not in it.group.characters})
        everyone = self._in_order(self._encounters.get(character), state.is_player_character(character))
        everyone = viewpoint.nearest_first(everyone) if viewpoint else everyone
        ids = [one for one in everyone[: MAX_CHOICES + 1] if one != character]
        if field == "targets":
            ids += (one for one in state.vehicles if one not in self._hidden)
        kinds = {one: self._kind_of(one, likeness) if likeness else one for one in ids[:MAX_CHOICES]}
        return _Choices(
            {one: (kind, viewpoint.towards(one)) for one, kind in kinds.items()} if viewpoint else dict(kinds)
        )

    def _likeliest_targets_first(self, encounter: str | None, for_a_player: bool) -> list[str]:
        state = self._state
        everyone = state.encounters[encounter].characters if encounter else state.characters
        return sorted(
            (one for one in everyone if one not in self._hidden),
            key=lambda one: (state.characters[one].is_down, state.is_player_character(one) == for_a_player),
        )

    def _kind_of_choice(self, choice: str, likeness: Likeness) -> int:
        """A number, which is quicker to look up than what it stands for."""
        piece = self._state.vehicles.get(choice) or self._state.characters[choice]
        conditions = frozenset(condition.name for condition in piece.conditions)
        is_placed = self._board_of(choice) is not None
        kind = type(piece), is_placed, self._play.is_held(choice), conditions, likeness(self._play, piece)
        return self._kinds.setdefault(kind, len(self._kinds))

    @cached_property
    def _sources(self) -> set[str | None]:
        return {condition.source for sheet in self._state.characters.values() for condition in sheet.conditions}


def _forced(candidate: Candidate) -> Candidate:
    return candidate._replace(request=candidate.request | {"force": True})


def _list_for(field: str) -> str:
    return field if field in ("targets", "target_group") else "characters"
