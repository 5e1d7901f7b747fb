"""When Fear checks are made: on first seeing a creature that has Fear, and when the GM calls for them (T1)."""

from typing import Literal

from tapete_engine.base.frozen import Bonus, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.encounter import SavageEncounter
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.events.fear import FearKind
from tapete_engine.savage.fear.checks import FearCheck, face_fear, fear_modifier, kind_key
from tapete_engine.savage.lookup import encounter_of, encounters, savage, sheet_of
from tapete_engine.table.actions import Steps
from tapete_engine.table.calling import Call, those_called
from tapete_engine.table.map.board import board_in
from tapete_engine.table.play import Play


def frighten_witnesses(play: Play) -> bool:
    """Starts the checks of those who now see one kind of creature for the first time, and says whether any did."""
    rules = play.rules
    if play.context.stateless or not (rules.fear_on_sight and (rules.all_edges or rules.has_custom)):
        return False
    for encounter in encounters(play.state):
        if play.involved.keys().isdisjoint(encounter.characters):
            continue
        for creature in (sheet_of(play, one) for one in encounter.characters):
            if _is_fearsome(play, creature) and (witnesses := _witnesses(play, encounter, creature)):
                check = FearCheck(character=witnesses[0], source=creature.id, modifier=fear_modifier(play, creature))
                play.spawn(face_fear(play, witnesses, check))
                return True
    return False


def _is_fearsome(play: Play, creature: SavageSheet) -> bool:
    effects = effects_of(play.state, creature)
    return bool(effects.perk("frightens")) and not (creature.hidden or creature.is_down or effects.perk("out_of_reach"))


def _foes(encounter: SavageEncounter, creature: str) -> list[str]:
    side = encounter.side_of(creature)
    return [who for one in encounter.combatants if one.side != side for who in one.characters]


def _witnesses(play: Play, encounter: SavageEncounter, creature: SavageSheet) -> list[str]:
    """Only a pair of whom this command has touched one can have come into sight."""
    kind, board, touched = kind_key(creature), board_in(play.state, encounter.id), play.involved

    def sees_it(one: str) -> bool:
        if kind in play.state.fears_faced.get(one, ()) or sheet_of(play, one).is_down:
            return False
        return not (board and one in board and creature.id in board) or board.cover(one, creature.id) is not None

    return [one for one in _foes(encounter, creature.id) if (creature.id in touched or one in touched) and sees_it(one)]


class CallFear(Call, tag="call_fear"):
    """Have characters make a Fear check at once, whatever they have faced before (T1).

    With no `characters`: the foes of a `source` that is in an encounter, and otherwise the player characters.
    """

    action: Literal["call_fear"]
    source: Id | None = None
    """The id of the creature that frightens them. Seeing its kind then calls for no further check."""
    kind: FearKind = "terror"
    """What a failure brings: panic or the Fear table (T3), or Shaken and Fatigue (T2)."""
    modifier: Bonus | None = None
    """Added to the check, and taken from the Fear table's roll. By default, that of the source's Fear."""

    def begin(self, play: Play) -> Steps:
        if play.state.system != "savage":
            raise Illegal("wrong_system", Phrase("Fear is a savage rule. In this game, call for a roll."))
        source = savage(play.find(self.source)) if self.source else None
        encounter = encounter_of(play.state, source.id) if source else None
        foes = _foes(encounter, source.id) if encounter and source else None
        characters = those_called(play, self.characters, foes, self.source)
        own = fear_modifier(play, source) if source else 0
        modifier = own if self.modifier is None else self.modifier
        check = FearCheck(
            character=characters[0], source=self.source, kind=self.kind, modifier=modifier, label=self.label
        )
        with self.caused_by_all(play, [*characters, *filter(None, [self.source])]):
            return face_fear(play, characters, check)
