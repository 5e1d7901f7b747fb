"""The agenda tries a request once for those who are alike. It must offer what trying each with each would."""

import contextlib
import random

import pytest

from tapete_engine import Refusal
from tapete_engine.dice.chance import Chance
from tapete_engine.referee import offers
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.savage.lookup import places
from tapete_engine.table.play import Context, Play
from tests.engine.savage.test_random_games import RandomChase, RandomFight
from tests.engine.special.test_random_fights import RandomFight as RandomWasteland
from tests.support.cast import LASGUN, SWORD, hero, ork, vehicle
from tests.support.random_play import READERS
from tests.support.table import Table


def filled(state, field, choice):
    if field == "targets":
        return {field: [{"vehicle" if choice in state.vehicles else "character": choice}]}
    return {field: [choice] if field in ("adjacent_foes", "victims") else choice} if field else {}


def by_trying_everything(state, seat, character):
    def play():
        return Play(state, Context(Chance(lambda _: 1), caller=seat))

    encounter, is_players = state.encounter_of(character), state.is_player_character
    others = [one for one in (encounter.characters if encounter else state.characters) if one != character]
    others = [one for one in others if play().can_see(state.characters[one])]
    others.sort(key=lambda one: (state.characters[one].is_down, is_players(one) == is_players(character)))
    choices = {
        None: [None],
        "targets": [*others, *(one.id for one in state.vehicles.values() if play().can_see(one))][:60],
        "target_group": [place.group.id for place in places(state) if character not in place.group.characters],
    }
    for candidate in ruleset_of(state).candidates(play(), state.characters[character]):
        accepted = {}
        for choice in choices.get(candidate.choose, others[:60]):
            request = candidate.request | filled(state, candidate.choose, choice)
            with contextlib.suppress(Refusal):
                READERS[candidate.route](request).begin(play())
                accepted[choice] = request
        if accepted:
            yield candidate.route, next(iter(accepted.values())), candidate.choose, tuple(filter(None, accepted))


def assert_same_offers(table, by, characters):
    state, seat = table.state, table.seats[by]
    found = offers.Offers(state, seat)
    for character in characters:
        shared = [(one.route, one.request, one.choose, one.choices) for one in found.of(character)]
        assert shared == list(by_trying_everything(state, seat, character)), character


def test_extras_on_one_card_who_differ_in_one_thing_each_get_their_own_offers():
    quirks = [
        {},
        {},
        {"conditions": ["shaken"]},
        {"conditions": ["prone"]},
        {"conditions": ["incapacitated", "bleeding_out"]},
        {"conditions": [{"name": "entangled", "source": "ork0"}]},
        {"injuries": ["arm", "arm"]},
        {"bennies": 1},
        {"skills": {"athletics": "d6"}},
        {"skills": {"healing": "d6"}},
        {"vigor": "d4", "armor": 3},
        *({"weapons": [LASGUN | {"ammo": ammo, "capacity": 30}]} for ammo in (0, 29, 30)),
        *({"weapons": [SWORD | {"state": state}]} for state in ("equipped", "holstered", "dropped")),
        *[{}] * 3,
    ]
    orks = {f"ork{number}": ork(f"ork{number}", **quirk) for number, quirk in enumerate(quirks)}
    cars = [vehicle("van", enclosed=True), vehicle("jet", too_fast_for_melee=True), vehicle("cart")]
    table = Table(hero(bennies=1), hero("hurt", wounds=1), hero("whole"), *orks.values(), vehicles=cars)
    table.act("ork19", "board", vehicle="van", drive=True).act("ork17", "board", vehicle="van")
    assert_same_offers(table, "gm", ["whole", "hurt", "ork1"])
    table.fight({**dict.fromkeys(orks, "AS"), "hero": "2S"}).act("ork18", "defend").damage("hero", 9)
    assert_same_offers(table, "gm", orks)


def test_the_number_of_trials_does_not_grow_with_the_extras(monkeypatch):
    trials, trial = [], offers.trial
    monkeypatch.setattr(offers, "trial", lambda *given: trials.append(given) or trial(*given))

    def trials_with(count):
        orks = {f"ork{number}": ork(f"ork{number}", weapons=[SWORD, LASGUN]) for number in range(count)}
        table = Table(hero(), *orks.values()).fight({**dict.fromkeys(orks, "AS"), "hero": "2S"})
        trials.clear()
        assert len(agenda_of(table.state, table.seats["gm"]).characters) == min(count, 20)
        return len(trials)

    assert trials_with(60) == trials_with(2)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("kind", [RandomFight, RandomChase, RandomWasteland])
def test_random_games_get_the_offers_that_trying_everything_finds(kind, seed):
    chance, game = random.Random(seed), kind()
    game.set_up(seed, "always" if kind is RandomWasteland else ("house", "standard")[seed % 2])
    for _ in range(3):
        for _ in range(8):
            play_on(game, chance)
        assert_same_offers(game.table, "gm", game.table.state.characters)
        assert_same_offers(game.table, "ana", game.table.seats["ana"].characters[:1])


def play_on(game, chance):
    if game.table.decisions and chance.random() < 0.7:
        game.answer_every_decision()
    elif isinstance(game, RandomWasteland):
        chance.choice([game.take_up_an_offer, game.end_the_turn, lambda: game.attack_a_few_times(True, 1)])()
    else:
        moves = [game.end_some_turns, game.meddle_as_the_gm, lambda: game.damage_something(12)]
        chance.choice([*moves, *[lambda: game.take_up_an_offer(False)] * 4])()
