from tapete_engine.referee.reply import view_reply
from tapete_engine.referee.table_view import view_table
from tests.support.wasteland import SUCCESS, Wasteland, armed, raider, wanderer


def seen_by_ana(table):
    seat = table.seats["ana"]
    reply = dict(view_reply(table.last, seat))
    return {event.type: event for event in reply["events"]}, reply["result"], view_table(table.state, seat)


def test_f12_a_hidden_goal_reaches_no_player():
    table = armed().seat("ana", "eva").rule("set_task", id="hack", goal=777, hidden_goal=True)
    events, _, view = seen_by_ana(table)
    assert (list(events), events["task_set"].snapshot.goal, view.tasks[0].goal) == (["task_set"], None, None)
    events, _, view = seen_by_ana(table.check("eva", SUCCESS, task="hack"))
    assert (events["task_progressed"].goal, view.tasks[0].progress) == (None, 1)
    assert view_table(table.state, table.seats["gm"]).tasks[0].goal == 777


def test_secret_stats_keep_hit_points_dr_and_attributes_from_players():
    table = armed("knockdown", foe={"secret_stats": True}).seat("ana", "eva").shoot(SUCCESS)
    events, result, _ = seen_by_ana(table)
    hurt, stood = events["hp_changed"], events["check_rolled"]
    assert (hurt.damage, hurt.dr, hurt.change, hurt.hp, result.shots[0].damage) == (6, None, None, None, 6)
    assert (stood.purpose, stood.attribute, stood.dice, stood.modifiers) == ("knockdown", None, (), ())


def test_secret_stats_keep_action_points_from_players():
    table = armed(foe={"secret_stats": True}).seat("ana", "eva").line_up("raider", "eva")
    assert seen_by_ana(table)[0]["turn_started"].action_points is None
    events, _, view = seen_by_ana(table.act("raider", "other_action"))
    assert (list(events), view.encounters[0].action_points) == (["other_action_taken"], None)


def test_a_hidden_combatant_leaves_no_trace_in_the_order_or_in_a_tie():
    table = Wasteland(wanderer(attributes={"perception": 0}), raider("sniper", hidden=True)).seat("ana", "eva")
    events, _, view = seen_by_ana(table.line_up("sniper", "eva", faces=[3, 3, 6, 1]))
    (fight,) = view.encounters
    assert (fight.characters, fight.acting, fight.combatants[0].initiative_terms.roll_off) == (("eva",), (), ())
    assert ("tie_rolled" in events, events["round_started"].turn_order) == (False, ("eva",))
    events, result, _ = seen_by_ana(table.attack("sniper", "eva", faces={"check": [6, 4]}))
    assert (list(events), result) == (["hp_changed"], None)
