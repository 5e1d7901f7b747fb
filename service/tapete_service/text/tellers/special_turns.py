"""Initiative, action points and extended actions, in the special ruleset."""

from tapete_engine.special.events.turns import (
    ActionPointsSpent,
    InitiativeCalled,
    InitiativeRolled,
    OtherActionTaken,
    TieRolled,
)
from tapete_service.text.telling import tells
from tapete_service.text.words import Words


@tells(InitiativeCalled)
def _called(w: Words, it: InitiativeCalled) -> str:
    return w.say("fight.called")


@tells(InitiativeRolled)
def _initiative(w: Words, it: InitiativeRolled) -> str:
    return w.say("fight.initiative", who=w.name(it.character), roll=w.roll(it.dice, it.modifiers, it.total))


@tells(TieRolled)
def _tie(w: Words, it: TieRolled) -> str:
    return w.say("fight.tie", who=w.name(it.character), dice=w.dice(it.dice))


@tells(ActionPointsSpent)
def _points(w: Words, it: ActionPointsSpent) -> str:
    return w.say("fight.points_left", who=w.name(it.character), points=it.spent, left=it.action_points)


@tells(OtherActionTaken)
def _acted(w: Words, it: OtherActionTaken) -> str:
    return w.sentences(w.say("fight.acts", who=w.name(it.character)), it.text and w.say("quoted", text=it.text))
