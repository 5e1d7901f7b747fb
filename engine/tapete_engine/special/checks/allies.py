"""The allies on whom a partial's cost can fall (F3)."""

from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.special.settings import Cost
from tapete_engine.table.play import Play


def bearers(play: Play, roller: str | None, cost: Cost) -> tuple[str, ...]:
    """The ally that it names, or else the roller's side: the standing first, and nobody dead or hidden."""
    sheets = play.state.characters
    if roller is None or not (cost.ally or cost.on_ally):
        return ()
    if cost.ally:
        return (cost.ally,) if cost.ally in sheets and cost.ally != roller and not sheets[cost.ally].has("dead") else ()
    present = (one for one in _side_of(play, roller) if not sheets[one].hidden and not sheets[one].has("dead"))
    return tuple(sorted((one for one in present if one != roller), key=lambda one: sheets[one].is_down))


def _side_of(play: Play, roller: str) -> list[str]:
    state = play.state
    if encounter := state.encounter_of(roller):
        sides = {one: combatant.side for combatant in encounter.combatants for one in combatant.characters}
        return [one for one, side in sides.items() if side == sides[roller]]
    return [one for one in state.characters if state.is_player_character(one) == state.is_player_character(roller)]


def with_bearer(play: Play, roller: str | None, cost: Cost, chosen: tuple[str, ...]) -> Cost:
    """With no choice made, it is the first ally. With no ally left, it falls on the roller."""
    allies = bearers(play, roller, cost)
    if chosen and (len(chosen) > 1 or chosen[0] not in allies):
        names = Listing((play.state.characters[one].label for one in allies[:20]), "or")
        raise Malformed("invalid_request", Phrase("Pick one ally to bear the cost: {allies}.", allies=names))
    return cost.but(ally=next(iter(chosen or allies), None))
