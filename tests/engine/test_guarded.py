"""Secrecy fails closed: a field that does not say who may read it cannot be defined."""

from typing import Annotated, Literal

import pytest

from tapete_engine.base.access import GmOnly, Mention, Public, SecretOf, Sight, Subject, Unsent
from tapete_engine.base.frozen import Frozen
from tapete_engine.base.guarded import Guarded, Inside
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.referee.table_view import TableView
from tapete_engine.table.actions import Result
from tapete_engine.table.event import Event


def define(base, annotation):
    return type(base)("Cast", (base,), {"__annotations__": {"caster": annotation}, "__module__": __name__})


@pytest.mark.parametrize("base", [Event, Result, TableView, SavageSheet])
def test_an_unmarked_field_is_an_error(base):
    with pytest.raises(TypeError, match=r"Cast\.caster does not say who may read it"):
        define(base, str)


class Unexamined(Frozen):
    caster: str


@pytest.mark.parametrize(
    ("annotation", "complaint"),
    [
        (Annotated[tuple[Unexamined, ...], Public()], "holds a Unexamined"),
        (Annotated[Unexamined | None, Inside()], "holds a Unexamined"),
        (Annotated[dict[str, Condition], Public()], "holds a Condition"),
        (Annotated[int, SecretOf("castor")], "'castor', which is not a field"),
        (Annotated[int, Unsent()], "must be excluded"),
        (Literal["ilsa", "ork"], "does not say"),
    ],
)
def test_a_mark_that_would_let_something_through_is_an_error(annotation, complaint):
    with pytest.raises(TypeError, match=complaint):
        define(Guarded, annotation)


class Cast(Guarded):
    kind: Literal["cast"] = "cast"
    caster: Annotated[str, Subject()]
    targets: Annotated[tuple[str, ...], Mention()]
    points_left: Annotated[int | None, SecretOf("caster")] = None
    total: Annotated[int, Public()]
    leaves: Annotated[tuple[Condition, ...], Inside()] = ()
    omen: Annotated[str, GmOnly()] = ""


CAST = Cast(caster="ilsa", targets=("ork", "imp"), points_left=7, total=9, leaves=[{"name": "cursed", "source": "imp"}])


def test_a_field_of_any_name_keeps_the_secret_that_its_mark_gives_it():
    assert CAST.subjects() == ["ilsa", "ork", "imp", "imp"]
    assert CAST.screened(Sight()) is CAST
    assert CAST.but(omen="Doom").screened(Sight()) == CAST
    assert CAST.screened(Sight(hidden={"ilsa"})) is None
    assert CAST.screened(Sight(secret_stats={"ilsa"})) == CAST.but(points_left=None)
    assert CAST.screened(Sight(hidden={"imp"})) == CAST.but(targets=("ork",), leaves=(Condition(name="cursed"),))
