"""Carries one command out to the point where the table is at rest again."""

from tapete_engine.referee.commands.decisions import keep_turn_deadlines
from tapete_engine.referee.planned_turns import end_turn_when_free, play_plans
from tapete_engine.referee.rulesets import ruleset_of
from tapete_engine.table.actions import Action, Command
from tapete_engine.table.commands import Act
from tapete_engine.table.play import Play
from tapete_engine.table.runner import authorize, launch, receive, settle


def conduct(play: Play, command: Command, *, planned: bool = False) -> None:
    authorize(play, command)
    receive(play, command, planned=planned)
    play.reported_action = play.action.id
    launch(play, command)
    if isinstance(command, Act) and command.end_turn:
        end_turn_when_free(play, play.action.actor)
    come_to_rest(play)


def come_to_rest(play: Play) -> None:
    ruleset = ruleset_of(play.state)
    while True:
        settle(play)
        seen = play.next_seq
        play.action = Action(id=seen)
        ruleset.keep_order(play)
        if play.next_seq == seen:
            play_plans(play)
        if play.next_seq == seen and not play.queued:
            keep_turn_deadlines(play)
            return
