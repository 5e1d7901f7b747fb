"""What an advance does to a sheet's Edges and Hindrances, and to its printed numbers (S50, G5)."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.catalogue.rows import RANKS, Rank, Taken
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.arcana import MOST_POINTS, points_from_edges, times_taken
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.requirements import unmet_requirement
from tapete_engine.savage.stats import USUAL_PACE, pace, parry, toughness
from tapete_engine.table.play import Play

_MINOR = {"major": "Minor", "mayor": "menor"}
_MAJOR = re.compile(r"\bma[jy]or\b", re.IGNORECASE)


def with_edge(play: Play, sheet: SavageSheet, written: str, rank: Rank) -> SavageSheet:
    """One that the table does not know is taken on trust."""
    taken, effects = catalogue_of(play.rules).applied(written), effects_of(play.state, sheet)
    had = written in sheet.edges or (taken and any(taken.is_same(one) for one in _own(play, sheet)))
    again = Phrase("{who} already has {edge}.", who=sheet.label, edge=written)
    play.require(not had or (taken and taken.edge.repeatable), "requirement_unmet", again)
    lacking = unmet_requirement(sheet, effects, taken, rank) if taken else None
    play.require(not lacking, "requirement_unmet", Phrase("{edge} needs {lacking}.", edge=written, lacking=lacking))
    for other in effects.taken if taken and play.rules.all_edges else ():
        if taken and (other.edge.name in taken.edge.excludes or taken.edge.name in other.edge.excludes):
            clash = Phrase("{edge} does not go with {other}.", edge=written, other=other.edge.name)
            play.refuse_unless_forced("requirement_unmet", clash)
    return _with_points_moved(play, sheet, sheet.but(edges=(*sheet.edges, written)), rank)


def _with_points_moved(play: Play, before: SavageSheet, after: SavageSheet, rank: Rank) -> SavageSheet:
    """Power Points is taken once in each rank below Legendary, and it raises a maximum that the sheet gives."""
    if not (gained := points_from_edges(play.state, after) - points_from_edges(play.state, before)):
        return after
    in_turn = rank == "legendary" or times_taken(play.state, before, "more_points") <= RANKS.index(rank)
    too_soon = Phrase("a new rank, since it is taken once in each")
    play.require(
        in_turn, "requirement_unmet", Phrase("{edge} needs {lacking}.", edge=after.edges[-1], lacking=too_soon)
    )
    most = None if after.max_power_points is None else min(MOST_POINTS, after.max_power_points + gained)
    return after.but(max_power_points=most, power_points=min(MOST_POINTS, after.power_points + gained))


def _own(play: Play, sheet: SavageSheet) -> list[Taken]:
    return list(filter(None, map(catalogue_of(play.rules).applied, sheet.edges)))


def without_hindrance(play: Play, sheet: SavageSheet, named: str) -> SavageSheet:
    """A minor one goes. A major one becomes minor, so it takes a second advance to be rid of it."""
    read = catalogue_of(play.rules).read
    wanted = read(named)

    def is_named(written: str) -> bool:
        taken = read(written)
        if wanted is None or taken is None:
            return written == named
        return taken.edge is wanted.edge and wanted.detail.subject in ("", taken.detail.subject)

    place = next((place for place, written in enumerate(sheet.edges) if is_named(written)), None)
    if place is None or (wanted and wanted.edge.kind != "hindrance"):
        raise Illegal("not_applicable", Phrase("{who} has no Hindrance {name!r}.", who=sheet.label, name=named))
    written, taken = sheet.edges[place], read(sheet.edges[place])
    if _MAJOR.search(written):
        left: tuple[str, ...] = (_MAJOR.sub(lambda level: _MINOR[level[0].lower()], written),)
    else:
        left = (f"{written} (Minor)",) if taken and taken.edge.only_major and not taken.detail.minor else ()
    return sheet.but(edges=(*sheet.edges[:place], *left, *sheet.edges[place + 1 :]))


def with_printed_moved(play: Play, before: SavageSheet, after: SavageSheet) -> SavageSheet:
    """A printed Parry, Toughness or Pace moves by as much as the derived one would have."""
    state = play.state
    old, new = (
        sheet.but(parry=None, toughness=None, pace=USUAL_PACE, conditions=(), injuries=(), leaders={})
        for sheet in (before, after)
    )
    printed = {"parry": parry, "toughness": toughness} | ({"pace": pace} if before.pace != USUAL_PACE else {})
    return after.but(
        **{
            name: min(1_000, max(0, value + derive(state, new) - derive(state, old)))
            for name, derive in printed.items()
            if (value := getattr(before, name)) is not None
        }
    )
