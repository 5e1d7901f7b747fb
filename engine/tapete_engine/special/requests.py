"""What a caller declares in the special ruleset."""

from typing import Annotated, Any, Literal

from pydantic import ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from tapete_engine.base.frozen import Bonus, Distance, Frozen, Id, Name
from tapete_engine.base.phrase import Listing, Phrase
from tapete_engine.model.special.attributes import ATTRIBUTE_NAMES, AttributeName
from tapete_engine.model.special.gear import Points
from tapete_engine.model.special.orders import HitLocation
from tapete_engine.model.special.tags import Band
from tapete_engine.table.commands import Modified


class CheckOptions(Modified):
    advantage: bool = False
    """Special: roll three dice and keep the highest two (F5)."""
    disadvantage: bool = False
    """Special: roll three dice and keep the lowest two (F5)."""
    use_skill: bool | None = None
    """Special: whether a skilled miss is taken as a partial (F8). By default, standing orders or a decision say."""
    ally: Id | None = None
    """Special: on a critical, take as the bonus advantage on this character's next check (F2)."""
    granted: bool = False
    """Special, and the GM's alone: a success with no roll (F1)."""
    action_points: Points | None = None
    """Special: what it costs in a turn. Only the GM may go below the usual cost (F10)."""


def _one_complaint(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    try:
        return validate(value)
    except ValidationError:
        raise ValueError(
            Phrase("give a number from -100 to 100, or one of {attributes}", attributes=Listing(ATTRIBUTE_NAMES, "or"))
        ) from None


class CheckFields(CheckOptions):
    attribute: Annotated[Bonus | AttributeName | None, WrapValidator(_one_complaint)] = None
    """The modifier itself, 0 by default; or with a `character`, the attribute's name."""
    trait: Name | None = None
    """With a `character`: an attribute, or a skill."""
    skill: Name | None = None
    """With a `character`: the skill that applies, if they have it."""
    luck: Bonus | None = None
    """By default the character's, or 0."""
    skilled: bool = False
    """The roller has the skill, whatever the sheet says."""


class SpecialScene(Frozen):
    """How a target stands towards the attacker."""

    band: Band = "close"
    """Special: how far away the target is (F17)."""
    distance: Distance | None = None
    """Savage: in squares; by default, within short range, and in a chase it follows from the track. Special: in the
    unit of the weapon's `Rango X`, and it puts the target at least in the band that has that distance (F17)."""


class SpecialOptions(CheckOptions):
    fire: Literal["auto", "volley"] | None = None
    """Special: fire as area with that tag (F19, F21). Listing several targets implies it."""
    grip: Literal["usual", "one_hand", "dual"] = "usual"
    """Special: a short weapon in one hand, or one in each hand (F26)."""
    hit_location: HitLocation | None = None
    """Special: where a precise weapon hits on 10+ (F28). By default, standing orders or a decision say."""
    cried_out: bool = False
    """Special: the target makes a noise, so even a silent attack ends stealth (F33)."""
    damage_only: bool = False
    """Special, and the GM's alone: the hit has none of its tags' effects on the target (F14)."""


class SpecialDamage(Frozen):
    ignores_dr: bool = False
    """Special: all of it comes off hit points."""
