"""What the GM's calls for a roll from several characters have in common."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager

from tapete_engine.base.frozen import MAX_TARGETS, Ids, Name
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.table.commands import Rolling
from tapete_engine.table.play import Play


def those_called(
    play: Play, named: Ids, by_default: Iterable[str] | None = None, besides: str | None = None
) -> list[str]:
    """Those named, or else those of `by_default` who are not down, who are the player characters unless it is given."""
    state = play.state
    if named:
        return [play.find(one).id for one in dict.fromkeys(named)]
    usual = filter(state.is_player_character, state.characters) if by_default is None else by_default
    able = [one for one in usual if one != besides and not state.characters[one].is_down]
    if not able:
        raise Illegal("not_applicable", Phrase("There is nobody to roll. Name them in `characters`."))
    if len(able) > 2 * MAX_TARGETS:
        raise Illegal("limit_reached", Phrase("At most {most} can be called on at once.", most=2 * MAX_TARGETS))
    return able


class Call(Rolling):
    """The GM asks something of several characters at once. Like an action, it can be amended."""

    characters: Ids = ()
    """The ids of those who roll. By default, every player character who is not down."""
    label: Name | None = None
    """The GM's own words for what it is about."""

    @contextmanager
    def caused_by_all(self, play: Play, pieces: Iterable[str]) -> Iterator[None]:
        """A label may speak of anybody in its request, so it is as hidden as they are."""
        with ExitStack() as causes:
            for one in pieces:
                causes.enter_context(play.caused_by(one))
            yield
