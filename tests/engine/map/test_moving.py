"""Paths, free attacks and approaches."""

import pytest

import tapete_engine
from tapete_engine.odds.distributions import Budget
from tapete_engine.odds.questions import odds_at_table
from tapete_engine.referee.agenda import agenda_of
from tapete_engine.referee.commands.plans import SetPlan
from tapete_engine.referee.commands.undo import Amend, Undo
from tapete_engine.referee.commands.verbs import ResolveAttack
from tests.support.cast import boss, hero, ork, rolled
from tests.support.maps import drawn, shot, square, table, wasteland
from tests.support.refusals import refused

CHARGE = {"weapon": "sword", "options": {"approach": True}}
ALL_EDGES = {"all_edges": True}


def moved(it):
    return it.encounter.turns["hero"].squares_moved


def test_m8_a_move_goes_round_walls_and_pays_double_for_rough_ground():
    it = table("H#..O .~...").move("hero", 2, 0, "ana")
    assert (it.where("hero"), moved(it), len(it.told("piece_moved")[0].path)) == ((2, 0), 3, 2)
    assert it.send(Undo()).where("hero") == (0, 0)


def test_m8_too_far_says_how_far_and_running_helps():
    it = table("H.........O")
    with refused("cannot_move", "8 squares away, and hero has 6"):
        it.move("hero", 8, 0)
    assert it.act("hero", "run").move("hero", 8, 0).where("hero") == (8, 0)


def test_m8_allies_are_passed_foes_block_and_nobody_stops_on_a_standing_piece():
    assert table("HF.#O").move("hero", 2, 0).where("hero") == (2, 0)
    for picture, x, saying in (("HF.#O", 1, "Somebody stands"), ("H.O.", 3, "no way"), ("H#.O", 1, "is a wall")):
        with refused("cannot_move", saying):
            table(picture).move("hero", x, 0)
    assert table("H.OP", sheets=[ork("ork-1", conditions=["incapacitated"])]).move("hero", 2, 0).where("hero") == (2, 0)


def test_m8_a_whole_path_is_checked_step_by_step():
    def walk(*path):
        return table("H.#.O .....").act("hero", "move", path=[square(*one) for one in path])

    assert moved(walk((0, 0), (0, 1), (1, 1), (1, 0))) == moved(walk((0, 1), (1, 1), (1, 0))) == 3
    with refused("invalid_request", "not next to"):
        walk((2, 1))
    with refused("cannot_move", "blocked at C1"):
        walk((1, 0), (2, 0), (3, 0))
    with refused("invalid_request", "`to` or `path`"):
        table("H.O").act("hero", "move", squares=1)


def test_m9_stepping_away_draws_one_free_attack_a_turn_and_circling_none():
    it = table("..HO ....").move("hero", 3, 1)
    assert it.attacks == []
    assert it.move("hero", 1, 0).attacks == [("ork-1", "hero")]
    assert it.move("hero", 2, 0).move("hero", 0, 0).attacks == []


def test_m9_of_equally_cheap_paths_the_safest_is_taken():
    assert table("..... ..... H.... ..O..").move("hero", 4, 2).attacks == []


def test_m9_a_mover_who_is_felled_stops_there():
    it = table("H.... ##O##", sheets=[hero(wild_card=False)])
    it.move("hero", 4, 0, faces={"trait": [6, 3], "damage": [7, 7]})
    assert (it.where("hero"), it["hero"].is_down) == ((3, 0), True)


def test_m9_a_move_waits_for_a_soak_and_goes_on():
    it = table("...HO", sheets=[hero(bennies=1)]).move("hero", 0, 0, faces={"trait": [6, 1], "damage": [5, 5]})
    assert (it.asked, it.where("hero")) == ([("soak", "hero")], (3, 0))
    assert it.answer("take", by="ana").where("hero") == (0, 0)


def test_m9_first_strike_meets_whoever_steps_into_reach():
    it = table("H...B", ALL_EDGES, [boss(edges=["First Strike"])]).move("hero", 3, 0)
    assert it.attacks == [("boss", "hero")]
    assert it.move("hero", 2, 0).move("hero", 3, 0).attacks == []
    pike = boss(edges=["First Strike"], weapons=[{"id": "pike", "damage": "Str+d8", "reach": 1}])
    it = table("H...B", ALL_EDGES, [pike]).move("hero", 3, 0)
    assert [one.path[-1].x for one in it.told("piece_moved")] == [2, 3]


def test_m9_extraction_slips_past_the_foe_of_the_movers_choice():
    def leaving(edge, **fields):
        return table("..HO ...P", ALL_EDGES, [hero(edges=[edge])]).move("hero", 0, 0, **fields).attacks

    assert leaving("Extraction") == [("ork-2", "hero")]
    assert leaving("Extraction", slips_past=["ork-2"]) == [("ork-1", "hero")]
    assert leaving("Improved Extraction") == []


def test_m13_the_hidden_block_nothing_and_leave_the_gm_a_note():
    it = table("HO.B.", sheets=[ork("ork-1", hidden=True), boss(hidden=True)]).move("hero", 3, 0, "ana")
    assert (it.attacks, [(one.kind, one.character) for one in it.state.notes.values()]) == (
        [],
        [("stepped_on", "boss")],
    )


def test_m10_an_approach_walks_into_reach():
    it = table("H......O").attack("hero", "ork-1", by="ana", **CHARGE)
    assert (it.where("hero"), shot(it)) == ((6, 0), {})


@pytest.mark.parametrize(("preset", "penalty"), [("house", "multi_action"), ("standard", "running")])
def test_m10_it_runs_if_pace_is_not_enough(preset, penalty):
    it = table("H........O", {"preset": preset}).attack("hero", "ork-1", faces={"running": [2]}, **CHARGE)
    assert (it.where("hero"), shot(it)) == ((8, 0), {penalty: -2})


def test_m10_a_run_that_falls_short_makes_no_attack():
    it = table("H..........O").attack("hero", "ork-1", faces={"running": [1]}, **CHARGE)
    assert (it.where("hero"), it.result, it.told("attack_skipped")[0].code) == ((7, 0), None, "out_of_range")
    it = table("H.....F...O").attack("hero", "ork-1", weapon="sword", options={"approach": True, "actions": 1})
    assert (it.where("hero"), it.told("moved")) == ((5, 0), [])


@pytest.mark.parametrize(("face", "farthest"), [(1, 6), (3, 7)])
def test_m10_s18_an_approach_runs_only_as_far_as_a_run_would(face, farthest):
    it = table("H.......... ..........O", ALL_EDGES, sheets=[hero(edges=["Elderly"])])
    it.attack("hero", "ork-1", faces={"running": [face]}, **CHARGE)
    assert (it.where("hero")[0], 5 + it.told("moved")[0].squares) == (farthest, farthest)


def test_m10_the_odds_refuse_an_approach_that_the_best_run_would_not_make():
    it = table("H...........O", ALL_EDGES, sheets=[hero(edges=["Elderly"])])
    attack = ResolveAttack.model_validate({"attacker": "hero", **CHARGE})
    with refused("out_of_range"):
        odds_at_table(it.state, it.seats["ana"], attack, Budget())


def test_m10_nobody_moves_for_an_attack_that_would_be_refused():
    with refused("cannot_act"):
        table("H...O").edit("hero", conditions=["shaken"]).attack("hero", "ork-1", **CHARGE)
    with refused("out_of_range", "no way"):
        table("H.#.O").attack("hero", "ork-1", **CHARGE)


def test_m10_stateless_the_reply_has_the_map_as_it_now_stands():
    request = {"attacker": hero(), "targets": [{"character": ork()}], "map": drawn("H........O", H="hero", O="ork")}
    reply = tapete_engine.resolve_attack(request | CHARGE | {"faces": rolled(7, running=[3])}, lambda sides: 2)
    assert (reply["map"]["pieces"]["hero"]["x"], reply["result"]["shots"][0]["total"]) == (8, 5)
    again = request | {"attacker": reply["characters"]["hero"], "map": reply["map"], "weapon": "sword"}
    assert tapete_engine.resolve_attack(again, lambda sides: 2)["result"]["shots"]


def test_m10_the_odds_are_those_on_arrival():
    def hit(picture, **fields):
        it = table(picture)
        attack = ResolveAttack.model_validate({"attacker": "hero", **CHARGE, **fields})
        odds = odds_at_table(it.state, it.seats["ana"], attack, Budget())
        return odds.targets["ork-1"].hit, odds.leaves_out

    assert hit("H...OF") == (hit("...HOF")[0], ())
    assert hit("H........O") == (hit("HO", options={"modifier": -2})[0], ("approach",))


def test_a_plan_approaches_and_attacks_the_nearest():
    it = table("P....H..O", first="ork")
    it.send(SetPlan(character="hero", steps=[{"resolve_attack": {"attacker": "hero", **CHARGE}}]), "ana")
    assert it.put(pieces={"ork-2": square(3, 0)}).act("ork-1", "end_turn").attacks == [("hero", "ork-2")]


def test_the_agenda_offers_what_is_in_range_and_where_one_can_go():
    it = table("P#....HO .#...... .#.....Q")
    (mine,) = agenda_of(it.state, it.seats["ana"]).characters
    offers = {one.request.get("weapon") or one.request["action"]: one for one in mine.offers}
    assert (offers["sword"].choices, offers["lasgun"].choices) == (("ork-1",), ("ork-1", "ork-3"))
    assert (offers["grenade"].request["at"], "leave_melee" in offers) == (square(7, 0), False)
    costs = {(one.x, one.y): (one.squares, one.free_attacks) for one in mine.destinations}
    assert (len(costs), costs[7, 1], costs[4, 0]) == (15, (1, ()), (2, ("ork-1",)))


def test_m7_a_special_move_costs_a_point_for_each_six_squares():
    it = wasteland("E" + "." * 20 + "R")
    assert it.move("eva", 7, 0).encounter.action_points == 1
    with refused("cannot_move", "7 squares away, and Eva has 6"):
        it.move("eva", 14, 0)
    assert wasteland("E......R", squares_per_action_point=3).move("eva", 6, 0).encounter.action_points == 1


def test_m10_a_special_approach_keeps_a_point_for_the_blow():
    def charge(gap):
        it = wasteland("E" + "." * gap + "R").attack("eva", "raider", weapon="unarmed", options={"approach": True})
        return it.where("eva")[0], len(it.attacks)

    assert [charge(12), charge(13), charge(20)] == [(12, 1), (13, 0), (18, 0)]


def test_a_command_that_searches_too_much_is_refused_whole(monkeypatch):
    monkeypatch.setattr("tapete_engine.table.map.moving.MAX_SQUARES_SEARCHED", 3)
    it = table("O....H P..... Q.....", first="ork")
    with refused("limit_reached"):
        it.mob(options={"approach": True})
    assert it.where("ork-1") == (0, 0)


def test_m8_a_move_is_amended_to_another_square():
    it = table("H... .... ...O")
    it.move("hero", 1, 0)
    it.send(Amend(changes={"to": {"x": 2}}))
    assert it.where("hero") == (2, 0)
