"""How far a target is, as a band or as a distance, and whether a weapon reaches it (F17)."""

from bisect import bisect_left

from tapete_engine.model.special.gear import SpecialWeapon
from tapete_engine.model.special.settings import SpecialSettings
from tapete_engine.model.special.tags import BANDS, Band
from tapete_engine.special.requests import SpecialScene


def band_of(scene: SpecialScene, rules: SpecialSettings) -> Band:
    return BANDS[max(BANDS.index(scene.band), bisect_left(rules.band_distances, scene.distance or 0))]


def is_out_of_range(weapon: SpecialWeapon, scenes: list[SpecialScene], rules: SpecialSettings) -> bool:
    """An area attack goes by its nearest target."""
    if not scenes:
        return False
    if not weapon.reaches(min((band_of(scene, rules) for scene in scenes), key=BANDS.index)):
        return True
    reach = weapon.reach
    return reach is not None and all(_is_beyond(reach, scene, rules) for scene in scenes)


def _is_beyond(reach: int, scene: SpecialScene, rules: SpecialSettings) -> bool:
    """With no distance, a weapon covers any band that it reaches into."""
    if scene.distance is not None:
        return scene.distance > reach
    return scene.band != "close" and rules.band_distances[BANDS.index(scene.band) - 1] >= reach
