"""How things stand: a table of characters, and the chase track."""

from collections.abc import Iterator, Sequence

from tapete_engine.dice.cards import strength
from tapete_engine.model.either import Encounter
from tapete_engine.model.piece import Glimpse, Piece
from tapete_engine.model.savage.chase import Chase, Group
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vehicle import Vehicle
from tapete_engine.model.special.encounter import SpecialEncounter
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.referee.table_view import TableView
from tapete_service.text.style import Safe
from tapete_service.text.words import NOTHING, Words

Row = dict[str, Safe]
_COLUMNS = ("order", "name", "wounds", "bennies", "hp", "action_points", "state")
# Empty track is skipped beyond this many cards from any group.
_CARDS_AROUND = 8


def status_table(w: Words, table: TableView, encounter: Encounter | None = None) -> Safe:
    """Everyone that the seat knows of, or those in one encounter, in the order of play."""
    encounters = (encounter,) if encounter else table.encounters
    places = {who: place for one in encounters for who, place in _order(w, one)}
    acting = {who for one in encounters for who in one.acting_now}
    characters = [table.characters[who] for who in dict.fromkeys((*places, *(() if encounter else table.characters)))]
    vehicles = [one for one in table.vehicles.values() if encounter is None or _is_in(table, encounter, one.id)]
    points = {
        one.current: w.number(one.action_points)
        for one in encounters
        if isinstance(one, SpecialEncounter) and one.action_points is not None
    }
    pieces: list[Piece | Glimpse] = [*characters, *vehicles]
    rows = [
        {
            "order": places.get(piece.id, NOTHING),
            "name": w.name(piece.id),
            "action_points": points.get(piece.id, NOTHING),
            **_cells(w, piece, piece.id in acting),
        }
        for piece in pieces
    ]
    rows = _folded(w, pieces, rows)
    if not rows:
        return w.say("summary.nobody")
    columns = [column for column in _COLUMNS if any(row.get(column) for row in rows)]
    header = [w.say(f"summary.{column}") for column in columns]
    return _grid(w, header, [[row.get(column, NOTHING) for column in columns] for row in rows])


def _folded(w: Words, pieces: Sequence[Piece | Glimpse], rows: Sequence[Row]) -> list[Row]:
    """Copies of one sheet who stand alike share a row, unless they are Wild Cards or players' characters."""
    alike: dict[object, list[tuple[str, Row]]] = {}
    for piece, row in zip(pieces, rows, strict=True):
        is_somebody = getattr(piece, "wild_card", False) or getattr(piece, "player", False)
        cells = tuple(cell for column, cell in row.items() if column != "name")
        alike.setdefault(piece.id if is_somebody else (w.kind_of(piece.id), cells), []).append((piece.id, row))
    return [some[0][1] | {"name": w.copies([one for one, _ in some])} for some in alike.values()]


def _is_in(table: TableView, encounter: Encounter, vehicle: str) -> bool:
    chase = encounter.chase if isinstance(encounter, SavageEncounter) else None
    crewed = any(crew.vehicle == vehicle and set(crew.aboard) & set(encounter.characters) for crew in table.crews)
    return crewed or bool(chase and chase.group_in(vehicle))


def _order(w: Words, encounter: Encounter) -> Iterator[tuple[str, Safe]]:
    if not isinstance(encounter, SavageEncounter):
        for combatant in encounter.combatants:
            yield combatant.id, NOTHING if combatant.initiative is None else w.number(combatant.initiative)
        return
    for one in sorted(encounter.combatants, key=lambda one: -strength(one.card) if one.card else 1):
        place = w.say("summary.holding") if one.status == "holding" else w.card(one.card) if one.card else NOTHING
        yield from ((who, place) for who in one.characters)


def _cells(w: Words, piece: Piece | Glimpse, acting: bool) -> Row:
    state = [w.say("summary.acting")] if acting else []
    state += (w.term("condition", name) for name in dict.fromkeys(one.name for one in piece.conditions))
    numbers: Row = {}
    if isinstance(piece, SavageSheet | Vehicle) and piece.derived and piece.derived.max_wounds:
        numbers["wounds"] = Safe(f"{piece.wounds}/{piece.derived.max_wounds}")
    if isinstance(piece, SavageSheet):
        numbers["bennies"] = w.number(piece.bennies) if piece.wild_card or piece.bennies else NOTHING
        state += [w.say("summary.fatigue", n=piece.fatigue)] if piece.fatigue else []
        state += (w.term("injury", injury.name) for injury in piece.injuries)
    elif isinstance(piece, Vehicle):
        state += [w.say("summary.wrecked")] if piece.wrecked else []
    elif isinstance(piece, SpecialSheet):
        numbers["hp"] = Safe(f"{w.number(piece.hp)}/{piece.max_hp}")
    return {**numbers, "state": w.join(state)}


def _grid(w: Words, header: Sequence[str], rows: Sequence[Sequence[str]]) -> Safe:
    if w.style.markup == "markdown":
        return Safe("\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)))
    if w.style.markup == "bbcode":
        bold = [f"[b]{cell}[/b]" for cell in header]
        lines = ("".join(f"[td]{cell}[/td]" for cell in row) for row in (bold, *rows))
        return Safe("\n".join(("[table]", *(f"[tr]{line}[/tr]" for line in lines), "[/table]")))
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    return Safe("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in (header, *rows)))


def chase_track(w: Words, chase: Chase, round_number: int) -> Safe:
    """One line a card, from the rear, so that it fits a phone."""
    present = [group for group in chase.groups if not group.escaped]
    lines: list[str] = [w.say("summary.track", increment=chase.increment)]
    for position, card in enumerate(chase.track, chase.first_position):
        here = w.join((_group(w, group) for group in present if group.position == position), "; ")
        goal = w.aside(w.say("summary.goal") if position == chase.goal else None)
        if goal or any(abs(group.position - position) <= _CARDS_AROUND for group in present):
            lines.append(w.join((Safe(f"{w.number(position)} · {w.card(card)}{goal}"), here), " ← "))
        elif lines[-1] != "…":
            lines.append("…")
    escaped = w.names(group.vehicle or group.leader for group in chase.groups if group.escaped)
    ends = w.sentences(
        None if chase.round_limit is None else w.say("summary.round_of", round=round_number, limit=chase.round_limit),
        None if chase.goal is None else w.say("summary.goal_at", position=w.number(chase.goal)),
    )
    return w.lines((*lines, w.say("summary.escaped", who=escaped) if escaped else None, ends))


def _group(w: Words, group: Group) -> Safe:
    stance = (
        w.say("summary.evading") if group.evading else None,
        w.say("summary.steady") if group.steady else None,
        w.say("summary.on_foot") if group.left_behind else None,
    )
    fates = {one: _fate(w, one) for one in (*group.characters, *filter(None, [group.mount]))}
    standing = [one for one in group.characters if not fates[one]]
    fallen = [Safe(f"{w.name(one)}: {fate}") for one, fate in fates.items() if fate]
    if group.vehicle:
        vehicle = w.reader.vehicle(group.vehicle)
        wrecked = w.say("summary.wrecked") if isinstance(vehicle, Vehicle) and vehicle.wrecked else None
        return Safe(w.name(group.vehicle) + w.aside(wrecked, *map(w.name, standing), *fallen, *stance))
    return Safe(w.join((w.names(standing), *fallen)) + w.aside(*stance))


def _fate(w: Words, character: str) -> Safe | None:
    """The condition that has taken them out of the chase, if one has."""
    sheet = w.reader.character(character)
    held = {condition.name for condition in sheet.conditions} if sheet else set()
    return next((w.term("condition", name) for name in ("dead", "incapacitated", "unconscious") if name in held), None)
