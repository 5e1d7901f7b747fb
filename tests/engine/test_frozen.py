"""`but` and `unchecked` fill in pydantic's private slots, so they are held against its public ways."""

import pytest
from pydantic import BaseModel

from tapete_engine.dice.traced import Die
from tapete_engine.model.savage.sheet import SavageSheet

DIE = {"role": "trait", "sides": 6, "faces": (4,), "total": 4, "entered": False, "kept": True}


def slots(model):
    return {name: getattr(model, name) for name in BaseModel.__slots__}


def test_a_changed_copy_is_what_pydantic_would_make():
    sheet = SavageSheet(id="eva", armor=2)
    assert slots(sheet.but(wounds=2)) == slots(sheet.model_copy(update={"wounds": 2}))
    assert sheet.wounds == 0


def test_an_unchecked_model_is_what_pydantic_would_make():
    assert slots(Die.unchecked(**DIE)) == slots(Die(**DIE))


def test_a_mistyped_field_is_an_error():
    with pytest.raises(TypeError, match=r"SavageSheet has no field.*wonds"):
        SavageSheet(id="eva").but(wounds=1, wonds=2)
    with pytest.raises(TypeError, match="totl"):
        Die.unchecked(**DIE, totl=4)


def test_an_unchecked_model_needs_every_field():
    with pytest.raises(TypeError, match="kept"):
        Die.unchecked(**{name: value for name, value in DIE.items() if name != "kept"})
