"""The words for what follows a roll are filed under its tag, so a renamed one would lose them in silence."""

import pytest

from tapete_engine.base.stored import class_tagged
from tapete_engine.referee import catalogue  # noqa: F401  It registers every step's tag.
from tapete_engine.savage.rolls.reroll import AfterRoll
from tapete_service.text.catalogue import messages_in
from tapete_service.text.style import Style

FOLLOWS = {key.split(".")[1] for key in messages_in(Style("en")) if key.startswith("follows.")}


@pytest.mark.parametrize("roll", sorted(FOLLOWS - {"any", "damage"}))
def test_the_words_for_what_follows_belong_to_a_roll(roll):
    assert issubclass(class_tagged(f"roll.{roll}"), AfterRoll)
