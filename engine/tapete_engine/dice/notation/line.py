"""Reads a line of notation: its rolls, and the words before, between and after them."""

import re
from functools import lru_cache

from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.notation import targets
from tapete_engine.dice.notation.hints import X_AS_TIMES, refuse_other_games, unexpected
from tapete_engine.dice.notation.parser import RollParser, read_repeats
from tapete_engine.dice.notation.scanner import Scanner
from tapete_engine.dice.notation.tree import Notation
from tapete_engine.dice.notation.words import FUNCTION, first_die, require_only_words

MAX_LENGTH = 1_000
MAX_ROLLS = 100

_PRIVATE_COMMAND = re.compile(r"\s*/(?:gm?r|gmroll|br|blindroll|sr|selfroll|w)\b")
_COMMAND = re.compile(r"\s*(?:[/!~]\s*(?:roll|r)(?![^\W\ddse]|[dse][a-v])|[!~])?\s*")
_INLINE_OPEN, _INLINE_CLOSE = re.compile(r"\s*\[\[\s*(?:/(?:roll|r))?\s*"), re.compile(r"\s*\]\]")
_BATCH, _BATCH_OPEN = re.compile(r"\s*[0-9]+\s*x\s*\["), re.compile(r"\s*\[")
_BATCH_ITEM, _BATCH_CLOSE = re.compile(r'[\s;]*(?:"(?P<words>[^"]*)")?'), re.compile(r"[\s;]*\]")
_BEGINS_A_ROLL = re.compile(
    rf'[\s({{+-]*+(?:"[^"]*"\s*[0-9]|\[\[|(?:{FUNCTION})\s*\(|{targets.PREFIX}|(?:d|sw?|e)\s*[0-9%]|d\(|d\s*$'
    r"|[0-9]++\s*+(?![^\W\d]{2}|[^\W\ddsex])|[0-9]+\s*(?:x\s*)?(?:d|sw?|e|t[nr]?|r)\s*[0-9%])"
)
_ARITHMETIC = re.compile(r"[\s(]*[0-9]+(?:[\s)]*[-+*/][\s(]*[0-9]+)+[\s)]*(?:;|$)")
_VARIABLE = re.compile(r"@\w+\s*:=")
_STARTS_A_COMMENT = re.compile(r"\s*(?:#|//|\\|[:;,.])")
_SIGN = re.compile(r"\s*[+-]")
_ENDS_A_ROLL = re.compile(r"\s*(?:#|//|\\|:|;|$)|\s*[,.](?:\s|$)|\s*,(?=[0-9]*(?:d|sw?|e)[0-9%])")
_BARE_COMMENT = re.compile(r"\s+(?![a-z]{1,2}[0-9%<>=]|\(\s*[0-9+-])[^\s0-9)\]{}\[,.!<>=%^]")
_NEXT_ROLL = re.compile(
    rf"\s+(?!d[1-3](?![0-9]))(?:\[\[|{targets.PREFIX}|(?:{FUNCTION})\(\s*[dse]?[0-9(]|[{{]*(?:[0-9]+x)?[0-9]*(?:d|sw?|e)[0-9%f])"
)
_END_OF_WORDS, _MARKED = re.compile(r";|$"), re.compile(r"(?:#|//|\\).*")
_WORD_BEFORE = re.compile(
    rf"(?:{targets.PREFIX}\s*)?"
    rf"(?:\[\[\s*(?:/r(?:oll)?\s*)?)?(?:(?:{FUNCTION})?[({{][-+*/,\s0-9({{]*+|[^\s:;,]*+)\Z"
)
_BRACKETED = re.compile(r"\(\s*[0-9]*(?:d|sw?|e)[0-9%]+\s*\)(?!\s*[-+*/d])")
_AROUND_WORDS = " \t\r\n\N{NO-BREAK SPACE}:;,"


@lru_cache(maxsize=2048)
def parse_notation(text: str) -> tuple[Notation, ...]:
    """Each roll on the line. Raises `invalid_notation`, with a position and a hint."""
    return _Line(text).read()


class _Line(Scanner):
    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.rolls: list[Notation] = []
        self.dice = 0
        self.end_of_roll = self.start_of_part = 0

    def read(self) -> tuple[Notation, ...]:
        if len(self.text) > MAX_LENGTH:
            raise self.mistake(Phrase("notation has at most {most:,} characters", most=MAX_LENGTH), MAX_LENGTH)
        self.part()
        while self.position < len(self.text):
            self.position += self.plain[self.position] == ";"
            self.part()
        self.remark(-1, self.text[self.end_of_roll :])
        return tuple(self.rolls)

    def part(self) -> None:
        """Up to a semicolon. Words go with the next roll, unless the part begins with a roll and ends in words."""
        if self.sees(_PRIVATE_COMMAND):
            raise self.mistake(Phrase("start with /r, and set the roll's visibility to keep it private"))
        self.take(_COMMAND)
        start, earlier, after_earlier = self.position, len(self.rolls) - 1, self.end_of_roll
        if not self.rolls and self.sees(_VARIABLE):
            refuse_other_games(self)
        before, places = ["" if self.begins_with_a_roll() else self.words()], []
        while not self.sees(_END_OF_WORDS) and not self.sees(_MARKED):
            places.append(len(self.rolls))
            self.roll()
            before.append("" if self.sees(_NEXT_ROLL) else self.words_after_a_roll())
        if not self.rolls:
            self.position = start
            refuse_other_games(self)
            raise self.mistake(Phrase("there are no dice to roll; write them as in 2d6+1"))
        if places and earlier >= 0:
            self.remark(earlier, self.text[after_earlier : self.start_of_part])
        follows = not before[0] and bool(before[-1])
        for place, said in zip(places, before[follows:-1], strict=False):
            self.rolls[place] = self.rolls[place]._replace(comment=said or self.rolls[place].comment)
        self.take(_MARKED)
        self.start_of_part = self.position

    def remark(self, place: int, after: str) -> None:
        """What follows a part's last roll is its comment as it was typed, less the mark that starts it."""
        mark = _STARTS_A_COMMENT.match(after)
        if words := after[mark.end() if mark else 0 :].strip():
            roll = self.rolls[place]
            self.rolls[place] = roll._replace(comment=f"{roll.comment} {words}".lstrip())

    def begins_with_a_roll(self) -> bool:
        """After another roll, a number alone begins a comment, as in `2d6; 3 orks`."""
        if not self.sees(_BEGINS_A_ROLL):
            return False
        if not self.rolls:
            return True
        has_die = first_die(self, self.position, self.end_of_words()) is not None
        return not self.sees(_SIGN) and (has_die or bool(self.sees(_ARITHMETIC)))

    def end_of_words(self) -> int:
        if not self.rolls:
            return len(self.plain)
        end = self.plain.find(";", self.position)
        end = len(self.plain) if end < 0 else end
        marked = _MARKED.search(self.plain, self.position, end)
        return marked.start() if marked else end

    def words(self) -> str:
        """Up to the word that has the next die in it."""
        start, end = self.position, self.end_of_words()
        die = first_die(self, start, end)
        if die is not None and (word := _WORD_BEFORE.search(self.plain, start, die)):
            end = word.start()
        if die is not None or self.rolls:
            require_only_words(self, start, end, before_a_roll=die is not None)
        self.position = end
        if die is not None and self.rolls and self.sees(_BRACKETED):
            raise self.mistake(Phrase("put + before these dice to add them, or ; to roll them apart"))
        return self.text[start:end].strip(_AROUND_WORDS)

    def words_after_a_roll(self) -> str:
        if self.position == len(self.plain):
            return ""
        if not self.sees(_ENDS_A_ROLL) and (not self.sees(_BARE_COMMENT) or self.sees(X_AS_TIMES)):
            raise unexpected(self, Phrase("this is not notation; put # before a comment"))
        return self.words().removeprefix(".").lstrip()

    def roll(self) -> None:
        start, inline = self.position, self.take(_INLINE_OPEN)
        if self.sees(_BATCH):
            self.batch()
        else:
            self.rolls.append(self.one(1))
        if inline and not self.take(_INLINE_CLOSE):
            raise unexpected(self, Phrase("close the inline roll with ]]"))
        self.end_of_roll = self.position
        if len(self.rolls) > MAX_ROLLS:
            raise self.mistake(Phrase("a line has at most {most} rolls", most=MAX_ROLLS), start)

    def one(self, times: int) -> Notation:
        parser = RollParser(self, self.dice, times)
        roll = parser.roll()
        self.dice = parser.dice
        return roll

    def batch(self) -> None:
        """As in `3x["attack" s8; "damage" 2d6]`."""
        times = read_repeats(self)
        rolls: list[Notation] = []
        self.take(_BATCH_OPEN)
        while not (rolls and self.take(_BATCH_CLOSE)):
            named = self.take(_BATCH_ITEM)
            words = self.text[named.start("words") : named.end("words")] if named else ""
            rolls.append(self.one(times)._replace(comment=words))
        self.rolls += rolls * times
