"""A character's Size, scale, armor and natural weapons."""

from functools import lru_cache
from typing import NamedTuple

from tapete_engine.model.savage.catalogue.hunters import LIMBS
from tapete_engine.model.savage.sheet import BodyScale, Location, SavageSheet
from tapete_engine.model.savage.weapon import SavageWeapon
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.effects.weighing import Effects
from tapete_engine.table.state import TableState


class _Band(NamedTuple):
    least_size: int
    modifier: int
    extra_wounds: int = 0


_BANDS: dict[BodyScale, _Band] = {
    "gargantuan": _Band(12, 6, 3),
    "huge": _Band(8, 4, 2),
    "large": _Band(4, 2, 1),
    "normal": _Band(-1, 0),
    "small": _Band(-2, -2),
    "very_small": _Band(-3, -4),
    "tiny": _Band(-4, -6),
}
SCALE_BONUS = {scale: band.modifier for scale, band in _BANDS.items()}
_IN_ENGLISH = {spanish: english for english, spanish in LIMBS}
_SLIGHTEST_BUILD, _HEAVIEST_BUILD = -1, 3


@lru_cache(maxsize=64)
def _scale_at(size: int) -> BodyScale:
    return next((scale for scale, band in _BANDS.items() if size >= band.least_size), "tiny")


def size_of(state: TableState, sheet: SavageSheet) -> int:
    """Build never takes Size out of the normal scale."""
    effects = effects_of(state, sheet)
    if not effects.bears_on_any(("base_size", "build", "size")):
        return sheet.size
    own = sheet.size or effects.total("add", "base_size")
    built = max(min(own, _SLIGHTEST_BUILD), min(own + effects.total("add", "build"), max(own, _HEAVIEST_BUILD)))
    return built + effects.total("add", "size")


def toughness_from_size(effects: Effects, sheet: SavageSheet) -> int:
    """A slight build counts even where Size can go no lower. A printed Toughness holds all that lasts (G5)."""
    if sheet.toughness is not None:
        return effects.total("add", "size", printed=True)
    own, build = sheet.size or effects.part_of_toughness("base_size"), effects.part_of_toughness("build")
    return own + min(build, max(0, _HEAVIEST_BUILD - own)) + effects.total("add", "size")


def scale_of(state: TableState, sheet: SavageSheet) -> BodyScale:
    """With `all_edges` it follows from Size, unless the sheet gives another. A sheet can say no less than `small`."""
    if not state.rules.all_edges:
        return sheet.scale
    size = size_of(state, sheet)
    by_size, changed = _scale_at(size), effects_of(state, sheet).total("add", "size")
    follows = changed or sheet.scale == "normal" or (sheet.scale == "small" and size < _BANDS["small"].least_size)
    return by_size if follows else sheet.scale


def extra_wounds(state: TableState, sheet: SavageSheet) -> int:
    return _BANDS[_scale_at(size_of(state, sheet))].extra_wounds if state.rules.all_edges else 0


def armor_of(effects: Effects, sheet: SavageSheet, location: Location | None = None) -> int:
    """Natural armor adds to what is worn, but beside a printed Toughness `armor` already holds it (G5)."""
    worn = sheet.armor_at.get(location, sheet.armor) if location else sheet.armor
    added = effects.part_of_toughness("armor")
    if sheet.toughness is None or not added:
        return max(0, worn + added)
    passing = effects.total("add", "armor", printed=True)
    return max(0, max(worn, added - passing) + passing)


def natural_weapons(state: TableState, sheet: SavageSheet) -> list[SavageWeapon]:
    """Those that abilities give, unless the sheet lists a weapon with the same id, in either language."""
    if not (given := effects_of(state, sheet).weapons):
        return []
    listed = {_IN_ENGLISH.get(weapon.id, weapon.id) for weapon in sheet.weapons}
    return [weapon for weapon in {one.id: one for one in given}.values() if weapon.id not in listed]
