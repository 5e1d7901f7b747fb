"""Which paused actions hold each character or vehicle."""

from collections.abc import Collection, Mapping

from tapete_engine.table.actions import Action, held_by


class Holds:
    """An index, since each of a thousand waiting steps may ask. An action's steps are read once, until it changes."""

    def __init__(self) -> None:
        self._indexed: Mapping[str, Action] = {}
        self._holders: dict[str, set[int]] = {}

    def on(self, piece: str, paused: Mapping[str, Action]) -> Collection[int]:
        """The ids of the actions that hold it."""
        if paused is not self._indexed:
            for action in _not_in(paused, self._indexed):
                for held in held_by(action.steps):
                    self._holders[held].discard(action.id)
            for action in _not_in(self._indexed, paused):
                for held in held_by(action.steps):
                    self._holders.setdefault(held, set()).add(action.id)
            self._indexed = paused
        return self._holders.get(piece, ())


def _not_in(others: Mapping[str, Action], actions: Mapping[str, Action]) -> list[Action]:
    return [action for key, action in actions.items() if others.get(key) is not action]
