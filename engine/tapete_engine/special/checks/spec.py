"""Everything that goes into a check, gathered before a die is rolled."""

from collections.abc import Iterable
from typing import Self

from tapete_engine.base.frozen import Flag, Frozen, Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal, Malformed
from tapete_engine.dice.traced import Modifiers, labelled, sum_of
from tapete_engine.model.special.attributes import Attribute, attribute_named, trait_key
from tapete_engine.model.special.sheet import SpecialSheet
from tapete_engine.model.task import Task
from tapete_engine.special.checks.arithmetic import sway
from tapete_engine.special.events.rolls import CheckPurpose
from tapete_engine.special.requests import CheckFields, CheckOptions
from tapete_engine.special.stats import conditions_giving, own_modifiers
from tapete_engine.table.play import Play


class CheckSpec(Frozen):
    character: Id | None = None
    purpose: CheckPurpose = "check"
    attribute: Attribute | None = None
    skill: str | None = None
    skilled: bool = False
    luck: int = 0
    modifiers: Modifiers = ()
    advantages: tuple[str, ...] = ()
    disadvantages: tuple[str, ...] = ()
    granted: bool = False
    """A success with no roll."""
    use_skill: bool | None = None
    ally: Id | None = None
    # These two were claimed by the caller, beyond what the sheet says.
    declared_luck: Flag = False
    declared_skill: Flag = False

    @property
    def bonus(self) -> int:
        return sum_of(self.modifiers)

    @property
    def swayed(self) -> int:
        return sway(self.advantages, self.disadvantages)

    def adding(self, modifiers: Modifiers = (), disadvantages: Iterable[str] = ()) -> Self:
        return self.but(modifiers=(*self.modifiers, *modifiers), disadvantages=(*self.disadvantages, *disadvantages))


def sheet_spec(
    sheet: SpecialSheet, attribute: Attribute | None, purpose: CheckPurpose, skill: str | None = None
) -> CheckSpec:
    """What the sheet brings: the attribute, its own modifiers, its conditions (F16) and an ally's critical (F2)."""
    scopes = (attribute, skill, "checks", "attack" if purpose == "attack" else None)
    inspired = ("inspired",) if sheet.has("inspired") and purpose in ("check", "attack") else ()
    base = [(attribute, sheet.attributes[attribute])] if attribute else []
    return CheckSpec(
        character=sheet.id,
        purpose=purpose,
        attribute=attribute,
        skill=skill,
        skilled=sheet.has_skill(skill),
        luck=sheet.attributes.luck,
        modifiers=labelled([*base, *own_modifiers(sheet, *scopes)]),
        advantages=(*conditions_giving(sheet, "advantage", *scopes), *inspired),
        disadvantages=conditions_giving(sheet, "disadvantage", *scopes),
    )


def require_ally(play: Play, roller: str | None, ally: str) -> None:
    if play.find(ally).id == roller:
        raise Illegal("not_applicable", Phrase("A critical's advantage is for an ally, not for the one who rolled it."))


def with_options(play: Play, spec: CheckSpec, options: CheckOptions) -> CheckSpec:
    if options.granted:
        play.require_gm(Phrase("grant a success with no roll"))
    if options.ally:
        require_ally(play, spec.character, options.ally)
    return spec.adding(options.declared_modifiers(), ["declared"] * options.disadvantage).but(
        advantages=(*spec.advantages, *["declared"] * options.advantage),
        granted=options.granted,
        use_skill=options.use_skill,
        ally=options.ally,
    )


def declare_check(play: Play, sheet: SpecialSheet | None, request: CheckFields, task: Task | None = None) -> CheckSpec:
    """A roll's request as a spec. It rolls nothing and changes nothing."""
    if sheet:
        attribute, skill = _traits(sheet, request, task)
        spec = sheet_spec(sheet, attribute, "check", skill)
    elif isinstance(request.attribute, str):
        raise Malformed("invalid_request", Phrase("attribute: give a number, or a `character` to take it from."))
    else:
        spec = CheckSpec(attribute=attribute_named(request.trait or ""), skill=request.skill)
    if isinstance(request.attribute, int):
        spec = spec.adding(labelled([("attribute", request.attribute)], declared=True))
    luck = spec.luck if request.luck is None else request.luck
    claims = {"declared_luck": luck != spec.luck, "declared_skill": request.skilled and not spec.skilled}
    return with_options(play, spec.but(luck=luck, skilled=spec.skilled or request.skilled, **claims), request)


def _traits(sheet: SpecialSheet, request: CheckFields, task: Task | None) -> tuple[Attribute | None, str | None]:
    named = attribute_named(request.trait or "")
    skill = request.skill or (None if named else request.trait) or (task.skill if task else None)
    if named and request.attribute not in (None, 0, named):
        raise Malformed(
            "invalid_request", Phrase("`trait` is the attribute {named}, so leave `attribute` out.", named=named)
        )
    if not named and isinstance(request.attribute, int):
        return None, skill
    given = request.attribute if isinstance(request.attribute, str) else None
    armed = (w.attack_attribute for w in sheet.weapons if skill and trait_key(w.skill or "") == trait_key(skill))
    if attribute := named or given or (task.attribute if task else None) or next(armed, None):
        return attribute, skill
    hint = Phrase("Name the check's `attribute`, such as `perception`.")
    raise Malformed(
        "invalid_request",
        Phrase("{trait!r} is not an attribute. {hint}", trait=request.trait, hint=hint) if request.trait else hint,
    )
