"""The moments at which an effect can set something off. What it sets off is in `savage/triggers/`."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec

from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Effects
from tapete_engine.table.actions import Step, Steps
from tapete_engine.table.play import Play

Details = ParamSpec("Details")
Trigger = Callable[Concatenate[Play, SavageSheet, Details], Steps]


class Hook(Generic[Details]):
    """One moment. The rule that reaches it declares it, and need not know who listens."""

    def __init__(self) -> None:
        self._triggers: list[tuple[Perk, Trigger[Details]]] = []

    def on(self, perk: Perk) -> Callable[[Trigger[Details]], Trigger[Details]]:
        """Has a function run at this moment for whoever has the perk."""

        def listen(trigger: Trigger[Details]) -> Trigger[Details]:
            self._triggers.append((perk, trigger))
            return trigger

        return listen

    def concerns(self, effects: Effects) -> bool:
        """Whether this moment may set something off for whoever bears these."""
        return any(effects.may_grant(perk) for perk, _ in self._triggers)

    def fire(self, play: Play, bearer: SavageSheet, /, *args: Details.args, **kwargs: Details.kwargs) -> Steps:
        """The steps that the bearer's effects set off."""
        effects = effects_of(play.state, bearer)
        steps: list[Step] = []
        for perk, trigger in self._triggers:
            if effects.may_grant(perk):
                steps += trigger(play, bearer, *args, **kwargs)
        return tuple(steps)
