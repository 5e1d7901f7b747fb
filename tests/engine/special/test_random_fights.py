"""Random fights of three wanderers against four raiders and a hidden sniper. RANDOM_GAMES=500 plays more."""

import contextlib
import os
import random
from unittest import mock

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tapete_engine import Refusal
from tapete_engine.model.special.tags import BANDS, TAGS
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.decisions import AnswerDecision, next_deadline
from tapete_engine.referee.commands.encounters import JoinEncounter, LeaveEncounter
from tapete_engine.referee.commands.pieces import RemoveCharacter
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.reply import outcome_for, view_reply
from tapete_engine.referee.table_view import view_table
from tapete_service.api.envelope import envelope_json
from tapete_service.text import Style, words
from tests.support.random_play import READERS, SNIPER
from tests.support.wasteland import Wasteland, gun, raider, wanderer

pytestmark = pytest.mark.slow

WANDERERS = ["eva", "max", "lin"]
RAIDERS = ["boss", "raider-1", "raider-2", "raider-3"]
MENU = ["A slip", {"name": "A graze", "damage": 9}, {"name": "A burst", "ammo": 2, "drops_weapon": True, "worse": True}]
STIMPAK = {"id": "stimpak", "quantity": 2, "consumable": True, "heals": "2d6", "cures": ["poisoned"]}
ASKED_OF_THE_ROLLER = {"partial", "skill_rescue", "critical_bonus", "hit_location"}


class RandomFight(RuleBasedStateMachine):
    @initialize(seed=st.integers(0, 2**32), overheating=st.sampled_from(["always", "ask", "never"]))
    def set_up(self, seed, overheating):
        self.random = random.Random(seed)
        sheets = [wanderer(name, **self.quirks()) for name in WANDERERS]
        sheets += [raider(name, secret_stats=name == "boss", **self.quirks()) for name in RAIDERS]
        self.table = Wasteland(
            *sheets,
            raider(SNIPER, hidden=True, **self.quirks()),
            die=lambda sides: self.random.randint(1, sides),
            rules={"overheating": overheating, "cost_menu": MENU},
            settings={"deadline_seconds": 60},
        )
        self.table.seat("ana", *WANDERERS).rule("set_task", id="hack", goal=4, hidden_goal=True)
        self.table.line_up(*WANDERERS, *RAIDERS, SNIPER, faces=[])
        self.set_up_at, self.checked = self.table.state.seq, None

    def quirks(self):
        def tags():
            return [f"{tag} {self.random.choice(['', 3])}" for tag in self.random.sample(sorted(TAGS), 7)]

        return {
            "attributes": {name: self.random.randint(-1, 3) for name in ("perception", "strength", "agility", "luck")},
            "skills": self.random.choice([[], ["guns"]]),
            "weapons": [gun(*tags(), capacity=5), gun(*tags(), id="spare", ammo=None, state="stowed")],
            "items": [STIMPAK],
            "orders": {"preset": self.random.choice([None, None, "prudent", "heroic"])},
        }

    def anyone(self):
        return self.random.choice(list(self.table.state.characters))

    def whoever_is_up(self):
        return self.table.acting[0] if self.table.acting else self.anyone()

    def seat_of(self, character):
        return "ana" if character in WANDERERS else "gm"

    def may_be_refused(self):
        return contextlib.suppress(Refusal)

    @precondition(lambda self: self.table.decisions)
    @rule()
    def answer_every_decision(self):
        """Every option that is offered can be taken."""
        while self.table.decisions:
            decision = self.random.choice(self.table.decisions)
            option = self.random.choice(decision.options)
            other = "max" if decision.character == "eva" else "eva"
            taken = {"characters": {"characters": [other]}, "text": {"text": "A favor"}}.get(option.takes, {})
            try:
                self.table.send(
                    AnswerDecision(decision=decision.id, option=option.id, **taken), self.seat_of(decision.character)
                )
            except Refusal as refusal:
                if (option.id, refusal.code) != ("disarm", "decision_pending"):
                    raise
            self.all_is_well()

    @rule()
    def take_up_an_offer(self):
        """What the agenda offers is never refused, and whoever is up can always do something."""
        character = self.whoever_is_up()
        by = self.seat_of(character)
        (agenda,) = agenda_of(self.table.state, self.table.seats[by], character).characters
        assert by == "gm" or SNIPER not in agenda.model_dump_json()
        assert agenda.offers or self.table.decisions or not agenda.my_turn
        if agenda.offers:
            offer = self.random.choice(agenda.offers)
            self.table.send(READERS[offer.route](offer.request), by)

    @rule(force=st.booleans(), count=st.integers(1, 3))
    def attack_a_few_times(self, force, count):
        for _ in range(3):
            targets = [{"character": self.anyone(), "band": self.random.choice(BANDS)} for _ in range(count)]
            options = {"modifier": self.random.choice([0, 0, 4])}
            with self.may_be_refused():
                weapon = self.random.choice(["gun", "spare"])
                self.table.attack(self.whoever_is_up(), *targets, weapon=weapon, options=options, force=force)
            self.all_is_well()

    @rule()
    def end_the_turn(self):
        with self.may_be_refused():
            self.table.act(self.whoever_is_up(), "end_turn")

    @rule()
    def queue_a_turn(self):
        character = self.anyone()
        attack = {"attacker": character, "weapon": "gun", "targets": [{"character": self.anyone()}]}
        with self.may_be_refused():
            self.table.send(SetPlan(character=character, steps=[{"resolve_attack": attack}] * 2))

    @precondition(lambda self: next_deadline(self.table.state))
    @rule()
    def let_deadlines_pass(self):
        died = (one.character for one in self.table.wait(61).told("condition_set") if one.condition.name == "dead")
        assert set(died).isdisjoint(WANDERERS)
        assert next_deadline(self.table.state) is None or next_deadline(self.table.state) > self.table.now

    @rule()
    def meddle_as_the_gm(self):
        table, character = self.table, self.anyone()
        meddlings = [
            lambda: table.send(LeaveEncounter(encounter="fight", character=character)),
            lambda: table.send(JoinEncounter(encounter="fight", combatants=[character])),
            lambda: table.send(RemoveCharacter(character="raider-3")),
            lambda: table.damage(character, "6d6"),
            lambda: table.edit(character, hp=self.random.randint(-19, 20)),
            lambda: table.rule("restore_hp", character=character, amount="3d6"),
            lambda: table.rule("name_cost", character=character, cost={"name": "A fall", "condition": "prone"}),
            lambda: table.rule("turn_to_ash", character=character),
            lambda: table.rule("advance_clock", seconds=12),
            lambda: table.send(Amend(changes={"options": {"modifier": 4}})),
        ]
        with self.may_be_refused():
            self.random.choice(meddlings)()

    @precondition(lambda self: self.table.state.last_command > self.set_up_at)
    @rule()
    def undo(self):
        expected = self.table.state_before(self.table.state.last_command)
        state = self.table.send(Undo()).state
        assert (state.characters, state.tasks, state.actions) == (expected.characters, expected.tasks, expected.actions)

    @invariant()
    def all_is_well(self):
        if self.checked is not self.table.last:
            self.checked = self.table.last
            self.the_numbers_make_sense()
            self.there_is_a_way_on()
            self.one_roll_asks_once()
            self.no_secret_is_told()

    def the_numbers_make_sense(self):
        state, fight = self.table.state, self.table.encounter
        assert (fight.action_points or 0) in range(4)
        assert [one.rank for one in fight.combatants] == sorted((one.rank for one in fight.combatants), reverse=True)
        for sheet in state.characters.values():
            assert sheet.has("dead") or sheet.has("down") == (sheet.hp <= 0)
            assert sheet.player or sheet.xp == 0

    def there_is_a_way_on(self):
        state, fight = self.table.state, self.table.encounter
        assert bool(state.actions) == bool(state.decisions)
        assert all(len(decision.options) > 1 for decision in state.decisions.values())
        assert fight.acting or all(state.characters[one].is_down for one in fight.characters)

    def one_roll_asks_once(self):
        """No answer leads to a second question about the same check."""
        answered, opened = self.table.told("decision_made"), self.table.told("decision_opened")
        settled = {one.action_id for one in answered if one.kind in ASKED_OF_THE_ROLLER and one.decision}
        assert settled.isdisjoint(one.action_id for one in opened if one.snapshot.kind in ASKED_OF_THE_ROLLER)

    def no_secret_is_told(self):
        seat = self.table.seats["ana"]
        with mock.patch.object(words, "report_missing", side_effect=AssertionError):
            envelope_json(outcome_for(self.table.last, self.table.seats["gm"]), Style("en"))
            seen = envelope_json(outcome_for(self.table.last, seat), Style("es"))
        seen += view_table(self.table.state, seat).model_dump_json()
        assert SNIPER not in seen.lower()
        assert '"goal":4' not in seen
        for event in view_reply(self.table.last, seat).events:
            if getattr(event, "character", None) == "boss":
                assert not any(getattr(event, name, None) for name in ("dice", "hp", "dr", "ammo", "action_points"))


TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(
    max_examples=int(os.environ.get("RANDOM_GAMES", 8)), stateful_step_count=50, phases=["generate"]
)
