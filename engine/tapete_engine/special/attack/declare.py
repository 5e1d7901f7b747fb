"""Checks that an attack may be made, and gathers its modifiers. It rolls nothing and changes nothing."""

from collections.abc import Iterator, Sequence

from tapete_engine.base.frozen import Frozen, Id
from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.dice.traced import labelled
from tapete_engine.model.map import Square
from tapete_engine.model.special.gear import Fire, SpecialWeapon
from tapete_engine.model.special.orders import HitLocation
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.special.attack.damage import thirds_reaching
from tapete_engine.special.attack.reach import band_of, is_out_of_range
from tapete_engine.special.attack.scene import Targets, in_the_cone, scenes_of
from tapete_engine.special.checks.spec import CheckSpec, sheet_spec, with_options
from tapete_engine.special.custom import from_tags
from tapete_engine.special.gear import attack_weapon, points_to_use, require_at_hand
from tapete_engine.special.lookup import special
from tapete_engine.special.requests import SpecialOptions
from tapete_engine.special.turns.points import agreed_cost, require_points
from tapete_engine.table.play import Play

_DUAL_WIELD = frozenset(("dual_wield", "ambidextrous", "ambidiestro", "ambidiestra"))


class Mark(Frozen):
    """One target."""

    character: Id
    thirds: int
    """How many thirds of the damage reach them."""


class DeclaredAttack(Frozen):
    attacker: Id
    weapon: SpecialWeapon
    """As it was when the attack began."""
    marks: tuple[Mark, ...]
    fire: Fire
    points: int
    location: HitLocation | None
    ends_stealth: bool
    damage_only: bool
    unseen: tuple[Mark, ...] = ()
    """The hidden who are in its cone. Nothing but the damage may depend on them (M13)."""

    @property
    def targets(self) -> tuple[str, ...]:
        return tuple(mark.character for mark in self.marks)


def declare_attack(
    play: Play,
    sheet: SpecialSheet,
    weapon_id: str | None,
    targets: Targets,
    options: SpecialOptions,
    at: Square | None = None,
) -> tuple[DeclaredAttack, CheckSpec]:
    weapon = attack_weapon(sheet, weapon_id, play.rules)
    points = points_to_use(weapon, agreed_cost(play, weapon.action_points, options.action_points))
    require_points(play, sheet, points)
    require_usable(play, sheet, weapon)
    caught = in_the_cone(play, sheet.id, weapon, at) if at else ()
    unseen = [one for one in caught if play.state.characters[one[0]].hidden]
    targets = [one for one in caught if one not in unseen] if at else targets
    _require_targets(play, sheet, [target for target, _ in targets])
    _require_tags_for(play, sheet, weapon, options)
    fire = _fire(play, weapon, options, wide=at is not None or len(targets) > 1)
    if at is None:
        targets = scenes_of(play, sheet.id, weapon, targets, area=fire != "single")
    too_far = is_out_of_range(weapon, [scene for _, scene in targets], play.rules)
    spec = sheet_spec(sheet, weapon.attack_attribute, "attack", weapon.skill)
    spec = spec.adding(labelled(_grip_penalty(sheet, options)), _disadvantages(sheet, weapon, too_far=too_far))
    if play.rules.custom_tags:
        scopes = ("checks", "attack", weapon.attack_attribute, weapon.skill)
        spec = spec.adding(labelled(from_tags(play.rules, weapon, *scopes)))
    if weapon.tag("advantage"):
        spec = spec.but(advantages=(*spec.advantages, "weapon"))
    attack = DeclaredAttack(
        attacker=sheet.id,
        weapon=weapon,
        marks=_marks(play, targets, fire),
        fire=fire,
        points=points,
        location=options.hit_location,
        ends_stealth=options.cried_out or not weapon.tag("silent"),
        damage_only=options.damage_only,
        unseen=_marks(play, unseen, fire),
    )
    return attack, with_options(play, spec, options)


def _marks(play: Play, targets: Targets, fire: Fire) -> tuple[Mark, ...]:
    bands = ((target, band_of(scene, play.rules)) for target, scene in targets)
    return tuple(
        Mark(character=one, thirds=thirds_reaching(band, play.rules, area=fire != "single")) for one, band in bands
    )


def needs_cycling(sheet: SpecialSheet, weapon: SpecialWeapon) -> bool:
    """F22."""
    bolt = weapon.tag("bolt") or (weapon.tag("lever") and sheet.attributes.agility < 1)
    return bool(bolt) and sheet.last_weapon == weapon.id and weapon.state == "equipped"


def require_usable(play: Play, sheet: SpecialSheet, weapon: SpecialWeapon) -> None:
    require_at_hand(play, weapon)
    play.require(weapon.ammo != 0, "no_ammunition", Phrase("{weapon} has no ammunition.", weapon=weapon.label))
    play.require(
        not weapon.needs_reload,
        "weapon_unusable",
        Phrase("{weapon} fired a volley; `reload` first.", weapon=weapon.label),
    )
    play.require(not weapon.overheated, "weapon_unusable", Phrase("{weapon} is overheated.", weapon=weapon.label))
    play.require(
        not needs_cycling(sheet, weapon),
        "weapon_unusable",
        Phrase("{weapon} needs another action between two shots.", weapon=weapon.label),
    )


def _require_targets(play: Play, sheet: SpecialSheet, targets: Sequence[str]) -> None:
    if sheet.id in targets:
        raise Illegal("not_applicable", Phrase("{who} cannot be the target of their own attack.", who=sheet.label))
    sheets = [special(play.find_free(target)) for target in targets]
    play.require(
        not sheets or not all(one.has("dead") for one in sheets),
        "not_applicable",
        Phrase("Every target is already dead."),
    )


def _require_tag(play: Play, weapon: SpecialWeapon, tag: str, what: str) -> None:
    play.require(
        weapon.tag(tag),
        "requirement_unmet",
        Phrase("{what} needs the tag `{tag}`, which {weapon} lacks.", what=what, tag=tag, weapon=weapon.label),
    )


def _require_tags_for(play: Play, sheet: SpecialSheet, weapon: SpecialWeapon, options: SpecialOptions) -> None:
    if options.damage_only:
        play.require_gm(Phrase("rule out a hit's effects"))
    if options.hit_location:
        _require_tag(play, weapon, "precise", Phrase("Picking the location"))
    if options.grip != "usual":
        _require_tag(play, weapon, "short", Phrase("Using it in one hand"))
    if options.grip == "dual":
        paired = any(one.id != weapon.id and one.state == "equipped" for one in sheet.weapons)
        play.require(paired, "requirement_unmet", Phrase("{who} has no second weapon equipped.", who=sheet.label))


def _fire(play: Play, weapon: SpecialWeapon, options: SpecialOptions, *, wide: bool) -> Fire:
    if options.fire:
        _require_tag(play, weapon, options.fire, Phrase("Firing that way"))
        return options.fire
    if weapon.tag("area"):
        return "area"
    if not wide:
        return "single"
    if weapon.tag("auto") or weapon.tag("volley"):
        return "auto" if weapon.tag("auto") else "volley"
    play.refuse_unless_forced(
        "requirement_unmet",
        Phrase("{weapon} hits one target: it has no `area`, `auto` or `volley`.", weapon=weapon.label),
    )
    return "area"


def _grip_penalty(sheet: SpecialSheet, options: SpecialOptions) -> Iterator[tuple[str, int]]:
    """F26."""
    if options.grip == "one_hand":
        yield "one_hand", -1
    elif options.grip == "dual":
        yield "dual_wield", -2 if _DUAL_WIELD.isdisjoint(map(fold, sheet.talents)) else -1


def _disadvantages(sheet: SpecialSheet, weapon: SpecialWeapon, *, too_far: bool) -> Iterator[str]:
    """F5, F17, F32."""
    if weapon.tag("disadvantage"):
        yield "weapon"
    if too_far:
        yield "range"
    if (heavy := weapon.tag("heavy")) and sheet.attributes.strength < (2 if heavy.value(1) > 2 else 1):
        yield "heavy"
