"""Events about attacks that were ordered, and are not made there and then."""

from typing import Annotated, Literal

from tapete_engine.base.access import Mention, SecretOf, Subject
from tapete_engine.base.frozen import Id
from tapete_engine.table.event import Event


class AttackSkipped(Event):
    """One of a mob could not attack (M14), or an approach ended with no attack (M10)."""

    type: Literal["attack_skipped"] = "attack_skipped"
    attacker: Annotated[Id, Subject()]
    """A character's id."""
    target: Annotated[Id | None, Mention()] = None
    """The id of whom they were going for, if they had got as far as that."""
    code: Annotated[str | None, SecretOf("attacker")] = None
    """Why, as an error's `code`. Null when the attacker's numbers are secret."""


class AttackWaiting(Event):
    """One of a mob attacks once an open decision has been answered (M15)."""

    type: Literal["attack_waiting"] = "attack_waiting"
    attacker: Annotated[Id, Subject(with_numbers=True)]
    """A character's id."""
    target: Annotated[Id | None, Subject(with_numbers=True)] = None
    """The id of whom they will attack; null if the decision is their own."""
