"""An action in progress, as data: the steps that are left, which can wait for as long as an answer takes."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from tapete_engine.base.access import Mention, Public, Subject
from tapete_engine.base.frozen import EMPTY, Frozen, Id
from tapete_engine.base.guarded import Guarded, Plain
from tapete_engine.base.stored import DUMP_WITH_TAG, LOAD_BY_TAG, Stored

# A `Play` holds the state, and the state holds steps and commands. So only their subclasses can name its type.
AnyPlay = Any


class Paused(NamedTuple):
    """A step cannot go on yet; `step` takes its place until it can."""

    step: Step


class Step(Stored):
    """One stage of a rule. It reads the state afresh, since hours may have passed since the step before."""

    def run(self, play: AnyPlay) -> Steps | Paused:
        """Emit what happens, and return the steps that come next."""
        raise NotImplementedError

    def holds(self) -> Iterable[str]:
        """The characters and vehicles whose state still depends on this step. Nothing else may involve them."""
        return ()


Steps = tuple[Annotated[Step, LOAD_BY_TAG, DUMP_WITH_TAG], ...]


def held_by(steps: Steps) -> Iterator[str]:
    return (piece for step in steps for piece in step.holds())


class Result(Stored, Guarded):
    """A verb's summary."""


class Command(Stored):
    """A request to change the table."""

    stores_only_given: ClassVar[bool] = True
    gm_only: ClassVar[bool] = True
    undoable: ClassVar[bool] = True

    def begin(self, play: AnyPlay) -> Steps:
        """Refuse, or emit the first events and return the steps that follow."""
        raise NotImplementedError


StoredCommand = Annotated[Command, LOAD_BY_TAG, DUMP_WITH_TAG]


class Action(Frozen):
    id: int
    """The `seq` at which it began."""
    actor: Id | None = None
    orders: dict[str, Any] = EMPTY
    """The actor's standing orders for this action alone."""
    audience: tuple[str, ...] | None = None
    """The seats that see it besides the GM's; None for all."""
    result: Annotated[Result, LOAD_BY_TAG, DUMP_WITH_TAG] | None = None
    marks: tuple[str, ...] = ()
    """Things that happen at most once in an action, and have. Rules ask `Play.has_happened`."""
    steps: Steps = ()

    def names(self, piece: str) -> bool:
        """Whether a step that is left may still need this character or vehicle, held or not."""

        def names_it(value: Any) -> bool:
            inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
            return bool(value == piece) or any(map(names_it, inner))

        return names_it(self.model_dump(mode="json")["steps"])


class Option(Plain):
    """One possible answer."""

    id: str
    """Send it as the answer's `option`."""
    bennies: int = 0
    """How many Bennies it costs."""
    takes: Literal["characters", "text"] | None = None
    """The field of the answer that it needs."""
    label: str | None = None
    """A user's own words for it."""


class Decision(Guarded):
    """A question that waits for an answer."""

    id: Annotated[str, Public()]
    """Post the answer to `decisions/{id}`."""
    kind: Annotated[str, Public()]
    """What is asked, such as `soak` or `reroll`."""
    action_id: Annotated[int, Public()]
    """The `action_id` of the action that waits for it."""
    character: Annotated[Id | None, Subject(with_numbers=True)]
    """Whoever runs this character decides, and the GM always may. With null, only the GM does."""
    about: Annotated[Id | None, Mention(subject_without="character")] = None
    """The other character that it concerns."""
    details: Annotated[dict[str, int | str], Public()] = EMPTY
    """What is at stake. By kind: `wounds`, `damage`, `total`, `outcome`, `purpose`, `price`, `card`, `edge`, an
    error's `code`, a `power` with its `points_due`, or a called roll's `trait`, `modifier`, `target_number` and
    `label`."""
    options: Annotated[tuple[Option, ...], Public()]
    """The possible answers, the default first."""
    default: Annotated[str, Public()]
    """The id of the option that is taken when nobody chooses. It never costs a Benny."""
    blocking: Annotated[bool, Public()] = True
    """False for an offer that nobody waits for, and that lapses by itself."""
    deadline: Annotated[datetime | None, Public()] = None
    """When the referee answers in the decider's place; null if it waits for ever."""
