"""Which power a request means, and what it costs (P2, P3, P10, P14, P16)."""

from collections.abc import Sequence
from typing import NamedTuple

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Listing, Named, Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.model.savage.catalogue.rows import RANKS, Rank
from tapete_engine.model.savage.powers.known import KnownPower
from tapete_engine.model.savage.powers.rows import ALTERNATIVES, RANGE_TIMES, Power, Price
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.arcana import grimoire_of, known_powers
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import rank_at
from tapete_engine.savage.effects.weighing import Facts
from tapete_engine.savage.powers.request import CastFields
from tapete_engine.table.play import Play


class Chosen(NamedTuple):
    known: KnownPower
    power: Power
    improvised_limit: int | None = None
    """For a power that is not on the sheet, the most that it may cost."""


def find_power(play: Play, written: str) -> tuple[Power, ...]:
    if not (found := grimoire_of(play.rules).named(written)):
        raise Malformed("unknown_power", Phrase("There is no power called {name!r}.", name=written))
    return found


def require_rank(play: Play, sheet: SavageSheet, rank: Rank) -> None:
    reached = RANKS.index(rank_at(sheet.advances)) >= RANKS.index(rank)
    play.require(reached, "requirement_unmet", Phrase("{who} needs the {rank} rank.", who=sheet.label, rank=rank))


def choose_power(play: Play, sheet: SavageSheet, written: str, facts: Facts) -> Chosen:
    """The sheet's own names come first, with or without their bracket."""
    known = list(known_powers(play.rules, sheet))
    spelt = [one for one in known if fold(one[0].name) == fold(written)]
    spelt = spelt or [one for one in known if fold(one[0].name.partition("(")[0]) == fold(written)]
    meant = tuple(power for entry, power in spelt if entry is spelt[0][0]) or find_power(play, written)
    if len(meant) > 1:
        halves = Listing((Named(one.name, one.name, "power") for one in meant), "or")
        raise Malformed("invalid_request", Phrase("That power has two halves; cast {halves}.", halves=halves))
    if entry := next((entry for entry, power in (*spelt, *known) if power is meant[0]), None):
        return Chosen(entry, meant[0])
    power, limit = meant[0], effects_of(play.state, sheet).perk("improvises_powers", facts)
    play.require(limit, "requirement_unmet", Phrase("{who} does not know {power}.", who=sheet.label, power=power.name))
    if limit:
        require_rank(play, sheet, power.rank)
    return Chosen(KnownPower(name=power.name), power, limit or None)


def checked_modifiers(power: Power, written: Sequence[str]) -> tuple[str, ...]:
    """Naming the template that it has anyway is no modifier."""
    modifiers = tuple(name for name in map(fold, written) if name != power.template)
    fitting = power.all_modifiers.keys() - (() if isinstance(power.modified(modifiers).range, int) else RANGE_TIMES)
    if unfit := next((one for one in modifiers if one not in fitting), None):
        raise Malformed(
            "invalid_power_modifier",
            Phrase(
                "{power} does not take the modifier {name!r}. It takes {fitting}.",
                power=power.name,
                name=unfit,
                fitting=Listing(_named(one) for one in power.all_modifiers if one in fitting),
            ),
        )
    if twice := next((one for one in modifiers if modifiers.count(one) > 1), None):
        raise Malformed(
            "invalid_power_modifier", Phrase("A casting takes the modifier {name!r} only once.", name=twice)
        )
    for group in ALTERNATIVES:
        if len(clashing := [_named(one) for one in modifiers if one in group]) > 1:
            raise Malformed(
                "invalid_power_modifier", Phrase("A casting takes only one of {names}.", names=Listing(clashing))
            )
    if "selective" in modifiers and not power.modified(modifiers).template:
        raise Malformed("invalid_power_modifier", Phrase("`selective` is for a power that covers an area."))
    return modifiers


def checked_size(power: Power, given: int | None, of_targets: int) -> int:
    if (sizing := power.sizing) is None:
        if given is not None:
            raise Malformed("invalid_request", Phrase("{power} takes no `size`.", power=power.name))
        return 0
    size = (of_targets or sizing.default) if given is None else given
    if not sizing.least <= size <= sizing.most:
        raise Malformed(
            "invalid_request",
            Phrase(
                "{power} takes a `size` from {least} to {most}.", power=power.name, least=sizing.least, most=sizing.most
            ),
        )
    return size


def price_of(
    play: Play,
    sheet: SavageSheet,
    chosen: Chosen,
    request: CastFields,
    modifiers: Sequence[str],
    *,
    choice: str,
    size: int,
    targets: int,
) -> int:
    """What a success costs, after Shorting. It refuses a caster who has not that much."""
    power = chosen.power
    base = power.sizing.price(size) if power.sizing else power.choices.get(choice) or Price(power.cost)
    require_rank(play, sheet, base.rank)
    more = 0 if power.modified(modifiers).template else max(0, targets - 1) * (power.more or 0)
    more += max(0, targets - 1) * sum(power.modifiers[one] for one in modifiers if one in power.per_target_modifiers)
    whole = base.points + more + sum(power.all_modifiers[one] for one in modifiers) + bool(request.trapping)
    if request.trapping:
        able = effects_of(play.state, sheet).perk("changes_trappings")
        play.require(able, "requirement_unmet", Phrase("{who} has no Edge that allows this.", who=sheet.label))
    if chosen.improvised_limit is not None:
        too_dear = Phrase("An improvised power costs at most {most} points.", most=chosen.improvised_limit)
        play.require(whole <= chosen.improvised_limit, "requirement_unmet", too_dear)
    if request.short > whole:
        raise Malformed("invalid_request", Phrase("`short` is at most the cost, which is {cost}.", cost=whole))
    if (cost := whole - request.short) > sheet.power_points:
        raise Illegal(
            "no_power_points",
            Phrase(
                "That costs {cost} power point(s), and {who} has {points}. `short` pays fewer, at a risk.",
                cost=cost,
                who=sheet.label,
                points=sheet.power_points,
            ),
        )
    return cost


def _named(modifier: str) -> Named:
    return Named(f"`{modifier}`", modifier, "power_modifier")
