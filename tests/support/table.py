"""A table in memory, for tests that read like examples from a rulebook."""

from datetime import UTC, datetime, timedelta
from functools import reduce

from pydantic import TypeAdapter

from tapete_engine.dice.chance import Chance
from tapete_engine.referee.catalogue import CharacterAction, Ruling
from tapete_engine.referee.commands.decisions import AnswerDecision, ExpireDeadlines
from tapete_engine.referee.commands.encounters import StartEncounter
from tapete_engine.referee.commands.pieces import AddCharacters, AddVehicle, EditCharacter
from tapete_engine.referee.commands.roll import Roll
from tapete_engine.referee.commands.seats import AddSeat
from tapete_engine.referee.commands.table import FIRST_SEAT, OpenTable
from tapete_engine.referee.commands.verbs import ApplyDamage, ChaseManeuver, ResolveAttack
from tapete_engine.referee.decide import decide
from tapete_engine.referee.events import dump_event, load_event
from tapete_engine.referee.snapshots import dump_snapshot, load_snapshot
from tapete_engine.referee.views import view_characters, view_vehicles
from tapete_engine.table.event import evolve
from tapete_engine.table.play import Context
from tapete_engine.table.state import TableState

ACTION, RULING, ROLL = TypeAdapter(CharacterAction), TypeAdapter(Ruling), TypeAdapter(Roll)


def dull_die(sides):
    """What an unscripted die shows: never an ace, and never a critical failure."""
    return 2 if sides > 2 else 1


class Table:
    """Every command also proves that its stored events replay to the live state, and that the state survives JSON."""

    def __init__(self, *sheets, vehicles=(), die=dull_die, **opening):
        self.state = TableState()
        self.log = []
        self.die = die
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.seats = {"gm": FIRST_SEAT}
        system = sheets[0].get("system", "savage") if sheets else "savage"
        self.send(OpenTable.model_validate({"system": system, **opening}))
        if sheets:
            self.send(AddCharacters(sheets=sheets))
        for vehicle in vehicles:
            self.send(AddVehicle(vehicle=vehicle))

    def send(self, command, by="gm"):
        context = Context(Chance(self.die), self.seats[by], now=self.now, history=self)
        decided = decide(self.state, command, context)
        assert not decided.unused_faces, f"no die took these faces: {decided.unused_faces}"
        stored = [load_event(dump_event(event)) for event in decided.events]
        assert reduce(evolve, stored, self.state) == decided.state
        self.before = self.state
        self.state = load_snapshot(dump_snapshot(decided.state))
        assert self.state == decided.state
        self.log += stored
        self.last = decided
        return self

    def event(self, seq):
        return self.log[seq - 1]

    def state_before(self, seq):
        return reduce(evolve, self.log[: seq - 1], TableState())

    def seat(self, name, *characters, role="player"):
        """Afterwards `by=name` sends a command as this seat."""
        self.send(AddSeat(name=name, role=role, characters=characters))
        self.seats[name] = self.told("seat_set")[0].snapshot
        return self

    def fight(self, cards, **fields):
        """Starts an encounter. `cards` has each fighter's first card, in the order of dealing."""
        setup = {"id": "fight", "combatants": list(cards), "next_cards": list(dict.fromkeys(cards.values())), **fields}
        return self.send(StartEncounter.model_validate(setup))

    def roll(self, by="gm", **fields):
        return self.send(ROLL.validate_python(fields), by)

    def attack(self, attacker, *targets, weapon=None, by="gm", options=None, **fields):
        listed = [{"character": target} if isinstance(target, str) else target for target in targets]
        request = {"attacker": attacker, "weapon": weapon, "targets": listed, "options": options or {}, **fields}
        return self.send(ResolveAttack.model_validate(request), by)

    def damage(self, target, damage, by="gm", **fields):
        kind = "vehicle" if target in self.state.vehicles else "target"
        return self.send(ApplyDamage.model_validate({kind: target, "damage": damage, **fields}), by)

    def maneuver(self, group, maneuver, by="gm", **fields):
        return self.send(ChaseManeuver.model_validate({"group": group, "maneuver": maneuver, **fields}), by)

    def act(self, character, action, by="gm", **fields):
        return self.send(ACTION.validate_python({"action": action, "character": character, **fields}), by)

    def rule(self, action, **fields):
        return self.send(RULING.validate_python({"action": action, **fields}))

    def edit(self, character, by="gm", **changes):
        return self.send(EditCharacter(character=character, changes=changes), by)

    def answer(self, option, character=None, by="gm", **fields):
        """Answers the one open decision that has this option, or that character's."""
        offered = (one for one in self.decisions if any(choice.id == option for choice in one.options))
        (decision,) = (one for one in offered if character in (None, one.character))
        return self.send(AnswerDecision.model_validate({"decision": decision.id, "option": option, **fields}), by)

    def wait(self, seconds):
        """Real time passes, and the referee looks at the deadlines."""
        self.now += timedelta(seconds=seconds)
        return self.send(ExpireDeadlines())

    def __getitem__(self, piece):
        """A sheet or vehicle, with its `derived` block."""
        view = view_vehicles if piece in self.state.vehicles else view_characters
        return view(self.state, FIRST_SEAT, [piece])[piece]

    def conditions(self, piece):
        return {condition.name for condition in self[piece].conditions}

    def told(self, event_type):
        """The last command's events of one type."""
        return [event for event in self.last.events if event.type == event_type]

    @property
    def result(self):
        return self.last.action.result

    @property
    def decisions(self):
        return list(self.state.decisions.values())

    @property
    def asked(self):
        return [(decision.kind, decision.character) for decision in self.decisions]

    @property
    def encounter(self):
        (encounter,) = self.state.encounters.values()
        return encounter

    @property
    def acting(self):
        return self.encounter.acting_now


def sources(event):
    """An event's modifiers, by source."""
    return {modifier.source: modifier.value for modifier in event.modifiers}
