"""Picks the game."""

from functools import cache

from tapete_engine.base.frozen import Frozen
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.either import Rules, Sheet, System
from tapete_engine.savage.ruleset import Savage
from tapete_engine.special.custom import require_plain
from tapete_engine.special.ruleset import Special
from tapete_engine.table.ruleset import Ruleset
from tapete_engine.table.state import TableState

_RULESETS: dict[System, Ruleset] = {"savage": Savage(), "special": Special()}

NO_CHASES = Phrase("The special ruleset has no chases; run a pursuit as an extended action (F12).")


def ruleset_of(state: TableState) -> Ruleset:
    return _RULESETS[state.system]


def admitted(state: TableState, sheet: Sheet) -> Sheet:
    if sheet.system != state.system:
        mixed = Phrase(
            "{who} has a {system} sheet, among {game} ones; the two systems cannot be mixed.",
            who=sheet.label,
            system=sheet.system,
            game=state.system,
        )
        raise Illegal("wrong_system", mixed)
    return ruleset_of(state).admitted(state, sheet)


@cache
def _only_in(one: type[Frozen], other: type[Frozen]) -> frozenset[str]:
    return frozenset(one.model_fields.keys() - other.model_fields.keys())


def other_games_field(name: str, system: str) -> Illegal:
    return Illegal(
        "wrong_system",
        Phrase("`{name}` is not a {system} rule; the two systems cannot be mixed.", name=name, system=system),
    )


def refuse_other_games_fields(given: Frozen, own: type[Frozen], other: type[Frozen], system: str) -> None:
    """A field of the other game would otherwise be ignored in silence. Its default is harmless."""
    for name in given.model_fields_set & _only_in(other, own):
        if getattr(given, name) != other.model_fields[name].default:
            raise other_games_field(name, system)


def require_fitting(rules: Rules, system: System) -> None:
    """A table's own content asks nothing of a game that it lacks."""
    if system == "special":
        require_plain(rules)
        return
    for one in (*rules.custom_edges, *rules.custom_conditions, *rules.custom_tags):
        if scopes := one.special_scopes:
            detail = Phrase(
                "{name} bears on {scope!r}, which only the special game has.", name=one.name, scope=scopes[0]
            )
            raise Illegal("wrong_system", detail)
