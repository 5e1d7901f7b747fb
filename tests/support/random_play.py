"""A state machine that plays random savage games, and what must hold after every command of one."""

import contextlib
import random
from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from tapete_engine import Refusal
from tapete_engine.dice.cards import DECK, deck_without
from tapete_engine.model.savage.catalogue import EDGES
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.decisions import AnswerDecision, next_deadline
from tapete_engine.referee.commands.encounters import JoinEncounter, LeaveEncounter
from tapete_engine.referee.commands.pieces import RemoveCharacter
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.commands.verbs import ChaseManeuver, ResolveAttack
from tapete_engine.referee.reply import outcome_for, view_reply
from tapete_engine.referee.table_view import view_table
from tapete_service.api.envelope import envelope_json
from tapete_service.text import Style
from tests.support.cast import GRENADE, LASGUN, SWORD, boss, hero, ork
from tests.support.table import ACTION, ROLL, Table

HEROES = [f"hero{n}" for n in range(5)]
ORKS = [f"ork-{n}" for n in range(10)]
SNIPER = "sniper"
READERS = {
    "actions": ACTION.validate_python,
    "roll": ROLL.validate_python,
    "resolve-attack": ResolveAttack.model_validate,
    "chase-maneuver": ChaseManeuver.model_validate,
}
ATTACK_OPTIONS = [
    {"actions": 2},
    {"rof": 3},
    {"wild_attack": True},
    {"off_hand": True, "actions": 2},
    {"the_drop": True, "non_lethal": True},
    {"modifier": 6, "damage_modifier": 8},
    *({"called_shot": where, "modifier": 6} for where in ("arm", "leg", "eye")),
]
SPECIAL_WEAPONS = [
    {"id": "shotgun", "damage": "1-3d6", "range": [12, 24, 48], "double_barreled": True, "snapfire": True},
    {"id": "carbine", "damage": "2d8", "range": [12, 24, 48], "three_round_burst": True, "traits": ["magic"]},
    {"id": "pike", "damage": "Str+d10", "reach": 1, "two_handed": True, "min_strength": "d10", "traits": ["fire"]},
]
PARAMETERS = ["", "", " (Major)", " (4)", " (-2)", " (fire)", " (sword)", " (Fighting)", " (lethal)", ": Str+d6"]


class RandomGame(RuleBasedStateMachine):
    """Five Wild Cards against ten Extras, a boss and a hidden sniper. A subclass starts the encounter."""

    vehicles = ()

    def start_encounter(self):
        raise NotImplementedError

    @initialize(seed=st.integers(0, 2**32), preset=st.sampled_from(["house", "standard"]))
    def set_up(self, seed, preset):
        self.random = random.Random(seed)
        self.all_edges = self.random.random() < 0.75
        sheets = [hero(name, bennies=3, **self.quirks()) for name in HEROES]
        sheets += [
            boss(bennies=2, secret_stats=True, **self.quirks()),
            boss(SNIPER, bennies=1, hidden=True, edges=self.some_edges(12)),
        ]
        breeds = [self.some_edges(5), self.some_edges(5)]
        sheets += [ork(name, leaders={"boss": 2, SNIPER: 3}, edges=breeds[n // 5]) for n, name in enumerate(ORKS)]
        self.table = Table(
            *sheets,
            vehicles=self.vehicles,
            die=lambda sides: self.random.randint(1, sides),
            rules={"preset": preset, "all_edges": self.all_edges},
            settings={"deadline_seconds": 60},
        )
        self.table.seat("ana", *HEROES[:3]).seat("watcher", role="spectator")
        self.set_up_at = self.table.state.seq
        self.checked = None
        self.start_encounter()

    def some_edges(self, count):
        """From the whole catalogue, with parameters that need not suit them."""
        return [
            name + self.random.choice(PARAMETERS if callable(EDGES[name].effects) or EDGES[name].weapon else [""])
            for name in self.random.sample(sorted(EDGES), count)
        ]

    def quirks(self):
        presets = [None, "prudent", "heroic", "always_ask"]
        return {
            "edges": self.some_edges(20),
            "weapons": [SWORD, LASGUN, GRENADE, self.random.choice(SPECIAL_WEAPONS)],
            "orders": {"preset": self.random.choice(presets)},
            "leaders": {"hero0": 3},
        }

    def anyone(self, count=None):
        everyone = list(self.table.state.characters)
        return self.random.choice(everyone) if count is None else self.random.sample(everyone, count)

    def seat_of(self, character):
        return "ana" if character in HEROES[:3] else "gm"

    @contextlib.contextmanager
    def may_be_refused(self):
        before = self.table.state
        try:
            yield
        except Refusal as refusal:
            if refusal.code == "limit_reached":
                raise
            assert self.table.state is before

    @precondition(lambda self: self.table.decisions)
    @rule()
    def answer_every_decision(self):
        for _ in range(len(self.table.decisions) + 2):
            if self.table.decisions:
                decision = self.random.choice(self.table.decisions)
                option = self.random.choice([one for one in decision.options if not one.takes])
                self.table.send(
                    AnswerDecision(decision=decision.id, option=option.id), self.seat_of(decision.character)
                )
                self.all_is_well()

    @rule(whoever=st.booleans())
    def take_up_an_offer(self, whoever):
        """What the agenda offers is never refused."""
        acting = [one for encounter in self.table.state.encounters.values() for one in encounter.acting_now]
        character = self.anyone() if whoever or not acting else self.random.choice(acting)
        by = self.seat_of(character)
        (agenda,) = agenda_of(self.table.state, self.table.seats[by], character).characters
        assert by == "gm" or SNIPER not in agenda.model_dump_json()
        if agenda.offers:
            offer = self.random.choice(agenda.offers)
            self.table.send(READERS[offer.route](offer.request), by)

    @rule(force=st.booleans())
    def attack_somehow(self, force):
        acting = [one for encounter in self.table.state.encounters.values() for one in encounter.acting_now]
        attacker = self.random.choice(acting or [self.anyone()])
        scene = {
            "adjacent_allies": self.anyone(2),
            "adjacent_foes": self.anyone(1),
            "may_evade": self.random.random() < 0.5,
        }
        targets = [{"character": one, **scene} for one in self.anyone(3)]
        if self.vehicles and self.random.random() < 0.5:
            targets[0] = {"vehicle": self.random.choice(self.vehicles)["id"]}
        weapon = self.random.choice(["sword", "lasgun", "grenade"] if attacker not in ORKS else ["axe"])
        with self.may_be_refused():
            options = self.random.choice(ATTACK_OPTIONS)
            self.table.attack(
                attacker, *targets, weapon=weapon, options=options, force=force, bystanders=self.anyone(2)
            )

    @rule()
    def attack_as_the_sheet_allows(self):
        """With a natural or a special weapon, a special way to use it, and every situation that the sheet lists."""
        sheet = self.table[self.anyone()]
        weapon = self.random.choice([*sheet.weapons, *sheet.derived.natural_weapons]).id
        ways = sheet.derived.attack_options.get(weapon, ())
        options = {"situations": list(sheet.derived.situations), "modifier": self.random.choice([-2, 4])}
        options |= {self.random.choice(ways): True} if ways else {}
        targets = [one for one in self.anyone(self.random.choice([1, 3])) if one != sheet.id]
        with self.may_be_refused():
            self.table.attack(sheet.id, *targets or ["boss"], weapon=weapon, options=options, force=True)

    @rule()
    def end_some_turns(self):
        for _ in range(3):
            for encounter in list(self.table.state.encounters.values()):
                with self.may_be_refused():
                    self.table.act((encounter.acting_now or HEROES)[0], "end_turn")
                self.all_is_well()

    @rule(damage=st.integers(4, 30))
    def damage_something(self, damage):
        with self.may_be_refused():
            self.table.damage(self.random.choice([self.anyone(), *(one["id"] for one in self.vehicles)]), damage)

    @rule()
    def queue_a_turn(self):
        character, (first, fallback) = self.anyone(), ({"character": one} for one in self.anyone(2))
        attack = {"attacker": character, "weapon": "unarmed", "targets": [first]}
        with self.may_be_refused():
            steps = [{"resolve_attack": attack, "fallback_targets": [fallback]}]
            self.table.send(SetPlan(character=character, steps=steps))

    @precondition(lambda self: next_deadline(self.table.state))
    @rule()
    def let_deadlines_pass(self):
        dead = {one for one in HEROES if one in self.table.state.characters and "dead" in self.table.conditions(one)}
        self.table.wait(61)
        assert next_deadline(self.table.state) is None or next_deadline(self.table.state) > self.table.now
        assert {event.character for event in self.table.told("condition_set") if event.condition.name == "dead"} & set(
            HEROES
        ) <= dead

    @rule()
    def meddle_as_the_gm(self):
        table, character = self.table, self.anyone()
        meddlings = [
            lambda: table.send(LeaveEncounter(encounter="fight", character=character)),
            lambda: table.send(JoinEncounter(encounter="fight", combatants=[character])),
            lambda: table.send(RemoveCharacter(character=self.random.choice(["hero4", "ork-0", "ork-9"]))),
            lambda: table.rule(
                "set_condition", character=character, condition=self.random.choice(["stunned", "shaken"])
            ),
            lambda: table.rule("advance_clock", days=self.random.choice([0, 6]), seconds=12),
            lambda: table.rule("next_round", encounter="fight"),
            lambda: table.rule("start_chapter"),
            lambda: table.act(SNIPER, "grapple", target=character, force=True),
            lambda: table.act(SNIPER, "support", ally=character, skill="athletics", force=True),
            lambda: table.attack(SNIPER, character, weapon="lasgun", force=True, options={"modifier": 6}),
            lambda: table.send(Amend(changes={"options": {"modifier": 4}})),
        ]
        with self.may_be_refused():
            self.random.choice(meddlings)()

    @precondition(lambda self: self.table.state.last_command > self.set_up_at + 1)
    @rule()
    def undo(self):
        expected = self.table.state_before(self.table.state.last_command)
        state = self.table.send(Undo()).state
        assert (state.characters, state.vehicles, state.actions) == (
            expected.characters,
            expected.vehicles,
            expected.actions,
        )

    @invariant()
    def all_is_well(self):
        if self.checked is not self.table.last:
            self.checked = self.table.last
            self.no_card_is_lost_or_doubled()
            self.bennies_add_up()
            self.there_is_a_way_on()
            self.nothing_tells_of_the_sniper()

    def no_card_is_lost_or_doubled(self):
        for encounter in self.table.state.encounters.values():
            out = [*encounter.cards_in_hand, *encounter.discards]
            assert Counter(out + deck_without(out)) == Counter(DECK)

    def bennies_add_up(self):
        """Each pool is what it was before the command, plus the changes that the command's events tell of."""
        table = self.table
        if table.told("undone"):
            return
        change = Counter()
        for event in table.told("bennies_changed"):
            change[event.character] += event.change
        for character, sheet in table.state.characters.items():
            assert sheet.bennies == table.before.characters[character].bennies + change[character] >= 0
        pooled = sum(event.change for event in table.told("gm_bennies_changed"))
        assert table.state.gm_bennies == table.before.gm_bennies + pooled >= 0
        spent = sum(-event.change for event in table.last.events if getattr(event, "reason", "") in ("soak", "reroll"))
        paid_for = (event for event in table.told("decision_made") if event.kind not in ("chi", "free_reroll"))
        assert spent == sum(event.option in ("soak", "reroll") for event in paid_for)

    def there_is_a_way_on(self):
        state = self.table.state
        assert bool(state.actions) == bool(state.decisions)
        assert all(len(decision.options) > 1 for decision in state.decisions.values())
        for encounter in state.encounters.values():
            if not encounter.acting_now and not state.decisions:
                ready = (one for one in encounter.combatants if one.status != "holding")
                left = (
                    {character for group in encounter.chase.groups if group.escaped for character in group.characters}
                    if encounter.chase
                    else set()
                )
                assert all(
                    state.characters[member].is_down or member in left for one in ready for member in one.characters
                )

    def nothing_tells_of_the_sniper(self):
        for name in ("ana", "watcher"):
            seat = self.table.seats[name]
            seen = (
                envelope_json(outcome_for(self.table.last, seat), Style("es"))
                + view_table(self.table.state, seat).model_dump_json()
            )
            assert SNIPER not in seen, seen[max(0, seen.find(SNIPER) - 400) :][:500]
            for event in view_reply(self.table.last, seat).events:
                assert getattr(event, "character", None) != "boss" or not getattr(event, "dice", None)
                assert getattr(event, "target", None) != "boss" or getattr(event, "toughness", None) is None
