"""The pieces that sentences are made of, in one language and markup, for one seat."""

import logging
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby
from operator import attrgetter

from tapete_engine.base.names import fold
from tapete_engine.dice.cards import JOKER
from tapete_engine.dice.traced import Die, Modifier
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.reader import Reader
from tapete_engine.table.event import Event
from tapete_service.text.games import messages_of_game
from tapete_service.text.style import LINE_BREAK, Safe, Style, escape

NOTHING = Safe("")
MAX_DICE_SHOWN = 100
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_NUMBERED = re.compile(r"(.*[ _-])([1-9][0-9]{0,8})")
_BEFORE_I = re.compile(r"h?[ií](?![aeo])", re.IGNORECASE)
_BEFORE_O = re.compile(r"h?[oó]", re.IGNORECASE)
_QUOTES = str.maketrans(dict.fromkeys('"“”«»', "'"))
_LEAST_IN_A_RANGE = 3
_KIND_OF_DIE = attrgetter("role", "sides")
_UNITS = (("days", 86_400), ("hours", 3_600), ("minutes", 60), ("seconds", 1))


def spanish_conjunction(following: str, *, either: bool) -> str:
    """`Varga e Ilsa`, and `Varga u Ork`."""
    if either:
        return "u" if _BEFORE_O.match(following) else "o"
    return "e" if _BEFORE_I.match(following) else "y"


def report_missing(what: str) -> None:
    """A gap in the catalogue must not cost anyone their roll, so it is only logged."""
    logging.getLogger(__name__).warning("No message for %s", what)


def card_face(card: str) -> str:
    return card if card == JOKER else card[:-1] + _SUITS[card[-1]]


def _with_ranges(labels: Iterable[str]) -> Iterator[str]:
    """Names whose numbers follow on become one, as in `Ork 1–10`."""

    def series(placed: tuple[int, str]) -> object:
        place, label = placed
        numbered = _NUMBERED.fullmatch(label)
        return (numbered[1], int(numbered[2]) - place) if numbered else place

    for _, alike in groupby(enumerate(labels), series):
        run = [label for _, label in alike]
        yield from run if len(run) < _LEAST_IN_A_RANGE else [run[0] + _NUMBERED.sub(r"–\2", run[-1])]


class _Values(dict[str, object]):
    def __missing__(self, name: str) -> str:
        report_missing(f"the value {name}")
        return "?"


class Words:
    """Whatever a method returns is safe in the markup. Whatever plain `str` it is given, it escapes."""

    def __init__(self, reader: Reader, style: Style, events: Sequence[Event] = ()) -> None:
        self.reader, self.style = reader, style
        self.events = events
        self.place = 0
        """The index in `events` of the one being told."""
        self.known_names: dict[str, str] = {}
        """Names that the events themselves gave."""
        self.dice_shown: list[Die] = []
        self._messages, self._markup = messages_of_game(reader.system, style), style.markup
        self._has_house_words = reader.rules.has_custom or bool(reader.rules.custom_powers)

    def has(self, key: str) -> bool:
        return key in self._messages

    def template(self, key: str) -> str:
        return self._messages.get(key, "")

    def say(self, key: str, /, **values: object) -> Safe:
        if (template := self._messages.get(key)) is None:
            report_missing(key)
            return self.text(key.rpartition(".")[2].replace("_", " "))
        for name, value in values.items():
            if type(value) is not Safe and isinstance(value, str):
                values[name] = escape(value, self._markup)
        try:
            return Safe(template.format_map(values))
        except KeyError:
            return Safe(template.format_map(_Values(values)))

    def text(self, text: str) -> Safe:
        return escape(text, self._markup)

    def quoted(self, text: str) -> Safe:
        """Words that could close their quotes could go on as if they were the referee's."""
        return self.say("quoted", text=text.translate(_QUOTES))

    def term(self, kind: str, name: str) -> Safe:
        """The catalogue's word for something; a name that a user made up stays as written."""
        if self._has_house_words and (own := self._house_power(kind, name) or self._house_term(kind, name)):
            return self.text(own)
        known = self._messages.get(f"{kind}.{name}") if "." not in name.replace(". ", "") else None
        if known is not None:
            return Safe(known)
        return self.text(name.replace("_", " ").capitalize() if kind == "trait" else name)

    def _house_power(self, kind: str, name: str) -> str | None:
        """A power's condition and modifier go by its folded name."""
        powers = self.reader.rules.custom_powers if kind in ("power", "condition", "modifier") else ()
        own = next((one for one in powers if name in (one.name, fold(one.name))), None)
        return None if own is None else own.spanish if own.spanish and self.style.language == "es" else own.name

    def _house_term(self, kind: str, name: str) -> str | None:
        if kind not in ("edge", "condition", "modifier", "injury"):
            return None
        own = self.reader.rules.custom_called(name)
        return None if own is None else own.spanish if own.spanish and self.style.language == "es" else own.name

    def count(self, key: str, n: float, /, **values: object) -> Safe:
        return self.say(f"{key}.{'one' if n == 1 else 'other'}", n=self.number(n), **values)

    def number(self, value: float) -> Safe:
        if type(value) is int and value >= 0:
            return Safe(value)
        digits = str(int(value)) if value == int(value) else f"{value:.1f}".replace(".", self.say("decimal_mark"))
        return Safe(digits.replace("-", "−"))

    def signed(self, value: int) -> Safe:
        return Safe(f"{value:+}".replace("-", "−"))

    def join(self, parts: Iterable[str | None], between: str = ", ") -> Safe:
        markup = self._markup
        return Safe(between.join([part if type(part) is Safe else escape(part, markup) for part in parts if part]))

    def sentences(self, *parts: str | None) -> Safe:
        return self.join(parts, " ")

    def lines(self, parts: Iterable[str | None]) -> Safe:
        return self.join(parts, LINE_BREAK[self.style.markup])

    def aside(self, *parts: str | None) -> Safe:
        """In brackets after a space, or nothing if there is nothing to add."""
        return Safe(f" ({inside})") if any(parts) and (inside := self.join(parts)) else NOTHING

    def listed(self, parts: Iterable[str], last: str = "list.and") -> Safe:
        every = list(parts)
        if len(every) < 2:
            return self.join(every)
        word = spanish_conjunction(every[-1], either=last == "list.or")
        key = f"{last}_before_its_sound" if word in ("e", "u") else last
        return self.say(key, first=self.join(every[:-1]), last=every[-1])

    def _label(self, piece_id: str) -> str:
        return self.reader.label(piece_id) or self.known_names.get(piece_id, piece_id)

    def name(self, piece_id: str | None) -> Safe:
        return self.say("someone") if piece_id is None else self.text(self._label(piece_id))

    def names(self, ids: Iterable[str]) -> Safe:
        labels = [self._label(one) for one in ids]
        return self.listed(_with_ranges(labels) if len(labels) >= _LEAST_IN_A_RANGE else labels)

    def trait(self, owner: str | None, name: str) -> Safe:
        """A skill that the rules do not list is spelt as on its owner's sheet."""
        sheet = self.reader.character(owner) if owner and not self.has(f"trait.{name}") else None
        spelt = sheet.skill_names.get(name) if isinstance(sheet, SavageSheet) else None
        return self.text(spelt) if spelt else self.term("trait", name)

    def earlier(self, count: int) -> Sequence[Event]:
        """Those just before the one being told."""
        return self.events[max(0, self.place - count) : self.place]

    def later(self, count: int) -> Sequence[Event]:
        """Those just after the one being told."""
        return self.events[self.place + 1 : self.place + 1 + count]

    def kind_of(self, piece_id: str) -> str:
        """What it is called without a copy's number: `Ork` for `Ork 7`. It is not escaped."""
        label = self._label(piece_id)
        return numbered[1][:-1] if (numbered := _NUMBERED.fullmatch(label)) else label

    def copies(self, ids: Sequence[str]) -> Safe:
        """Several of one kind with their numbers, as in `Ork 1–4, 7 (×5)`."""
        first, *rest = _with_ranges(map(self._label, ids))
        kind = len(self.kind_of(ids[0])) + 1
        listed = self.join((first, *(label[kind:] for label in rest)))
        return listed if len(ids) == 1 else Safe(f"{listed} (×{len(ids)})")

    def weapon(self, owner: str, weapon_id: str) -> Safe:
        label = self.reader.weapon_label(owner, weapon_id)
        return self.text(label) if label else self.term("weapon", weapon_id)

    def card(self, card: str) -> Safe:
        return self.say("joker") if card == JOKER else Safe(card_face(card))

    def duration(self, seconds: int) -> Safe:
        parts = []
        for unit, size in _UNITS:
            whole, seconds = divmod(seconds, size)
            parts += [self.count(f"time.{unit}", whole)] if whole else []
        return self.listed(parts) or self.count("time.seconds", 0)

    def moment(self, time: datetime) -> Safe:
        return Safe(f"{time.astimezone(UTC):%Y-%m-%d %H:%M} UTC")

    def dice(self, dice: Sequence[Die], *, mark_dropped: bool = True) -> Safe:
        """As in `2d6 [3, 6+2], Wild Die [4]`."""
        self.dice_shown += dice
        return self.faces(dice, mark_dropped=mark_dropped)

    def faces(self, dice: Sequence[Die], *, mark_dropped: bool = True) -> Safe:
        shown = []
        for (role, sides), alike in groupby(dice[:MAX_DICE_SHOWN], _KIND_OF_DIE):
            run = []
            for die in alike:
                faces = "+".join(map(str, die.faces))
                run.append(self.say("dice.dropped", faces=Safe(faces)) if mark_dropped and not die.kept else faces)
            size = f"{len(run)}d{sides}" if len(run) > 1 else f"d{sides}"
            named = self._messages.get("dice.wild" if role.endswith("wild") else f"dice.{role}")
            shown.append(f"{named.format(size=size) if named else size} [{', '.join(run)}]")
        if len(dice) > MAX_DICE_SHOWN:
            shown.append(self.count("dice.more", len(dice) - MAX_DICE_SHOWN))
        return Safe(", ".join(shown))

    def modifiers(self, modifiers: Iterable[Modifier]) -> Safe:
        """A rule that gives a bonus and cancels a penalty, as Marksman does, is named once."""
        sums: dict[tuple[str, bool], int] = {}
        for one in modifiers:
            key = (self._source(one), one.value > 0)
            sums[key] = sums.get(key, 0) + one.value
        return Safe(", ".join([f"{self.signed(value)} {source}" for (source, _), value in sums.items()]))

    def _source(self, modifier: Modifier) -> Safe:
        if not modifier.declared:
            return self.term("modifier", modifier.source)
        if modifier.source == "modifier":
            return self.say("declared.unlabelled")
        # A label that could close its quotes could go on as if it were the rules' own.
        return self.say("declared.labelled", label=self.term("modifier", modifier.source.translate(_QUOTES)))

    def roll(self, dice: Sequence[Die], modifiers: Iterable[Modifier], *totals: int, mark_dropped: bool = True) -> Safe:
        """Dice, modifiers and what they come to; only the last where the rest is secret."""
        parts = self.join((self.dice(dice, mark_dropped=mark_dropped), self.modifiers(modifiers)))
        return self.join((parts, self.join(map(self.number, totals))), " = ")
