"""The tables' own words, in what a Spanish GM reads."""

import pytest

from tapete_engine.referee.commands.undo import Undo
from tapete_engine.referee.reader import Reader
from tapete_engine.referee.views import view_events
from tapete_service.imports.draft import Draft
from tapete_service.text import Style, narrate
from tests.support.cast import boss, hero, ork, rolled, vehicle
from tests.support.table import Table


def told(table, by="gm"):
    seat = table.seats[by]
    return narrate(view_events(table.last.events, seat), Reader(table.state, seat), Style("es"))


def test_a_soak_costs_a_bennie_and_the_wounded_stay_shaken():
    table = Table(hero(bennies=1)).damage("hero", 9).answer("soak")
    assert "hero gasta un Bennie para absorber" in told(table)
    assert "hero queda en estado aturdido." in told(table)


def test_a_vehicle_has_dureza():
    assert "contra Dureza 12" in told(Table(hero(), vehicles=[vehicle()]).damage("truck", 3))


def test_the_special_game_has_a_narrador():
    table = Table({"id": "eva", "system": "special", "max_hp": 10}).rule("set_counter", name="Alarma", value=1)
    assert told(table.send(Undo())) == "El Narrador deshace el último paso."


def test_s54_frenzy_is_no_rate_of_fire():
    table = Table(hero(edges=["Frenzy"]), ork())
    assert "(Frenesí, 2 dados)" in told(table.attack("hero", "ork", weapon="sword", options={"rof": 2}))
    burst = told(table.attack("hero", "ork", weapon="lasgun", options={"rof": 2}))
    assert "(cadencia de fuego 2)" in burst
    assert "hero gasta munición de lasgun (quedan 25)." in burst


def test_s40_the_fourth_wound_is_past_the_limit():
    assert "sufre 1 herida (pasa de su límite, que es 3)" in told(Table(hero(wounds=3)).damage("hero", 9))


@pytest.mark.parametrize("wounds", [0, 1])
def test_s46_a_gritty_injury_lasts_as_long_as_its_wound(wounds):
    assert "la herida que la causó" in told(Table(hero(wounds=wounds)).damage("hero", 9))


def test_s43_an_injury_of_incapacitation_lasts_as_long_as_any_wound():
    table = Table(hero(wounds=3, vigor="d8")).damage("hero", 10, faces={"vigor": [7], "vigor_wild": [2]})
    assert "todas las heridas" in told(table)


def test_s37_a_hold_that_only_loosens_is_not_let_go():
    table = Table(hero(), boss())
    assert "boss queda en estado aferrado.\n" in told(table.act("hero", "grapple", target="boss", faces=rolled(4)))
    assert "ya no está" not in told(table.act("hero", "grapple", target="boss", faces=rolled(7)))
    loosened = told(table.act("boss", "escape", faces=rolled(4)))
    assert "boss sale del estado inmovilizado.\nboss queda en estado aferrado." in loosened


def test_s33_a_grenade_is_no_shot():
    table = Table(hero(), ork()).attack("hero", "ork", weapon="grenade", faces=rolled(2, deviation=[3, 1]))
    assert "El ataque se dispersa 3 casillas, hacia la 1 del reloj" in told(table)


def test_a_users_own_skill_keeps_its_spelling():
    table = Table(hero(skills={"Percepción del Éter": "d8"})).edit("hero", wounds=1)
    assert "tira Percepción del Éter:" in told(table.roll(character="hero", trait="percepcion del eter"))
    assert table.edit("hero", skills={"percepcion_del_eter": None})["hero"].skill_names == {}


def test_s7_support_that_is_used_up_is_told():
    table = Table(hero(), boss()).act("boss", "support", ally="hero", skill="athletics", faces=rolled(5))
    assert told(table.roll(character="hero", trait="athletics")).startswith("hero aprovecha el apoyo.\n")


def test_s16_declared_and_used_actions_are_told():
    table = Table(hero(), ork()).fight({"hero": "AS", "ork": "KS"})
    assert told(table.act("hero", "declare", actions=2)) == "hero declara 2 acciones."
    assert told(table.attack("hero", "ork", weapon="sword")).startswith("hero hace su acción 1 de 2.\n")


def test_s41_a_bare_success_against_shaken_says_that_it_takes_the_turn():
    table = Table(hero(conditions=["shaken"]), ork()).fight({"ork": "AS", "hero": "KS"})
    table.act("ork", "end_turn", faces={"recover": [5], "recover_wild": [2]})
    assert "hero sale del aturdimiento.\nDespejarse le lleva el turno" in told(table)


def test_the_turn_of_the_fallen_is_passed_over_in_silence():
    table = Table(hero(), ork(), boss()).fight({"hero": "AS", "ork": "KS", "boss": "QS"}).damage("ork", 10)
    assert told(table.act("hero", "end_turn")) == "Termina el turno de hero.\nTurno de boss."


def test_damage_to_the_dead_is_not_said_to_fall_short():
    assert "ya no puede sufrir más" in told(Table(ork(conditions=["dead"])).damage("ork", 10))


def test_f7_a_fumble_on_high_doubles_says_why():
    table = Table({"id": "eva", "system": "special", "max_hp": 10, "attributes": {"luck": -1}})
    table.roll(character="eva", attribute="strength", faces={"check": [6, 6]})
    assert "= 12. Dobles con Suerte negativa. Pifia." in told(table)


def test_an_extended_action_never_passes_its_goal():
    table = Table({"id": "eva", "system": "special", "max_hp": 10, "attributes": {"luck": 1}})
    table.rule("set_task", id="door", goal=1)
    table.roll(
        character="eva", attribute="strength", task="door", faces={"check": [6, 6]}, orders={"preset": "prudent"}
    )
    assert "1 de 1" in told(table)


def test_an_imported_skill_keeps_its_spelling():
    draft = Draft("Eva")
    draft.add_trait("Lectura de Auspex", 8)
    assert draft.sheet("eva").skill_names == {"lectura_de_auspex": "Lectura de Auspex"}


def test_s13_a_joker_does_not_split_the_deal():
    dealt = told(Table(hero(), ork()).fight({"hero": "JOKER", "ork": "KS"})).splitlines()
    assert [line for line in dealt if line.startswith("Cartas")] == ["Cartas: Joker hero; K♠ ork."]
