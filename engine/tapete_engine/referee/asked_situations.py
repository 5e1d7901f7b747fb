"""Which situational Edges and Hindrances are worth asking about, for a roll that is still being filled in."""

from typing import Annotated, Literal

from tapete_engine.base.access import Sight, Tailored
from tapete_engine.base.frozen import Frozen, Id, Ids, Name
from tapete_engine.base.guarded import Guarded
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import TraitName
from tapete_engine.savage.situations import situations_against, situations_for
from tapete_engine.table.play import Play


class SituationsQuestion(Frozen):
    """An attack with a `weapon`, an `action`, or a plain roll of a `trait`."""

    character: Id
    """The id of whoever would roll. A player must run them."""
    action: Name | None = None
    """Such as `test`, `heal` or `move`."""
    trait: TraitName | None = None
    """What is rolled, if the action leaves a choice."""
    weapon: Id | None = None
    """The id of the weapon of an attack."""
    use: Literal["melee", "ranged", "thrown"] | None = None
    """As in the attack's `options`."""
    targets: Ids = ()
    """The ids of the attack's targets. Those whose numbers are secret add nothing."""


class SituationsAnswer(Guarded):
    """What a request could list in its `situations`."""

    situations: Annotated[tuple[str, ...], Tailored()]
    """The character's own, and then the targets'. It is empty in the special game."""


def situations_asked(play: Play, sight: Sight, asked: SituationsQuestion) -> SituationsAnswer:
    if not isinstance(sheet := play.find_own(asked.character), SavageSheet):
        return SituationsAnswer(situations=())
    request = {"action": asked.action or "roll", "skill": asked.trait, "weapon": asked.weapon}
    given = {name: value for name, value in request.items() if value}
    found = list(situations_for(play, sheet, given | {"options": {"use": asked.use}}))
    for one in asked.targets if asked.weapon else ():
        if isinstance(target := play.state.characters.get(one), SavageSheet) and not sight.lacks(one, numbers=True):
            found += situations_against(play, target)
    return SituationsAnswer(situations=tuple(dict.fromkeys(found)))
