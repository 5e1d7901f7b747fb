"""What powers do on their bearers' turns: shaking off, Damage Fields and Lingering Damage (P12, P16)."""

from collections.abc import Iterable

from tapete_engine.base.frozen import Id
from tapete_engine.base.phrase import Phrase
from tapete_engine.dice.formula import Formula, parse_formula
from tapete_engine.dice.traced import labelled
from tapete_engine.model.conditions import Condition
from tapete_engine.model.enchantment import Enchantment
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.effects.wielding import resized
from tapete_engine.savage.harm.blow import Blow, DamageSpec
from tapete_engine.savage.harm.damage import RollDamage
from tapete_engine.savage.lookup import savage, sheet_of
from tapete_engine.savage.rolls.dice import TraitRoll
from tapete_engine.savage.rolls.modifiers import trait_spec
from tapete_engine.savage.rolls.reroll import AfterRoll, roll_trait
from tapete_engine.savage.upkeep.running_powers import end_if_on_nobody
from tapete_engine.table.actions import Option, Step, Steps
from tapete_engine.table.conditions import end_conditions_where, set_condition
from tapete_engine.table.flow import WhenFree, together
from tapete_engine.table.map.board import board_of
from tapete_engine.table.play import Choice, Play
from tapete_engine.table.questions import Prompt, Question, options

LINGERING = "lingering_damage"
# However far the clock jumps, nobody rolls more often than this to shake a power off.
_MOST_TRIES = 20


def enchanted(sheet: SavageSheet) -> list[tuple[Condition, Enchantment]]:
    return [(one, one.enchantment) for one in sheet.conditions if one.enchantment]


def as_turn_ends(play: Play, character: str) -> None:
    sheet = sheet_of(play, character)
    fields = [it for one, it in enchanted(sheet) if it.damage and one.name != LINGERING and not sheet.is_down]
    strongest = max(fields, key=lambda it: sum(parse_formula(it.damage or "0").sides), default=None)
    if strongest:
        play.spawn((Burn(character=character, field=strongest),))
    if shaking := tries_to_shake_off(sheet, 1):
        play.spawn((WhenFree(character=character, then=shaking),))


def tries_to_shake_off(sheet: SavageSheet, turns: int) -> Steps:
    tries = min(turns, _MOST_TRIES)
    stubborn = (one for one, it in enchanted(sheet) if it.shaken_off_by and tries and not sheet.has("dead"))
    return tuple(ShakeOffPower(character=sheet.id, condition=one, tries=tries) for one in stubborn)


class ShakeOffPower(Step, tag="shake_off_power"):
    character: Id
    condition: Condition
    tries: int = 1

    def current(self, play: Play) -> Condition | None:
        return next(filter(self.condition.is_same, sheet_of(play, self.character).conditions), None)

    def run(self, play: Play) -> Steps:
        condition = self.current(play)
        if condition is None or (it := condition.enchantment) is None:
            return ()
        strong = labelled([("strong", it.modifier)])
        sheet, trait = sheet_of(play, self.character), it.shaken_off_by or "spirit"
        spec = trait_spec(play, sheet, trait, "resist_power", strong, role="resist")
        again = (self.but(tries=self.tries - 1),) if self.tries > 1 else ()
        return (*roll_trait(play, spec, _ShakenOff(shaking=self)), *again)

    def holds(self) -> Iterable[str]:
        return (self.character,)


class _ShakenOff(AfterRoll, tag="roll.shake_off_power"):
    shaking: ShakeOffPower

    def worth_rerolling(self, roll: TraitRoll) -> bool:
        it = self.shaking.condition.enchantment
        return not (roll.raises if it and it.eases and it.strength > 1 else roll.succeeded)

    def after(self, play: Play, roll: TraitRoll) -> Steps:
        bearer, condition = self.shaking.character, self.shaking.current(play)
        if condition is None or (it := condition.enchantment) is None or not roll.succeeded:
            return ()
        if it.eases and it.strength > 1 and not roll.raises:
            halved = tuple(one.but(value=int(one.value / 2)) for one in condition.effects)
            set_condition(play, bearer, condition.but(effects=halved, enchantment=it.but(strength=1)))
        else:
            ending = [(condition, it)]
            if condition.name == "unconscious":
                # Whoever wakes is awake, however many castings kept them asleep (P15).
                ending = [pair for pair in enchanted(sheet_of(play, bearer)) if pair[0].name == condition.name]
            for one, left_by in ending:
                end_conditions_where(play, bearer, one.is_same)
                end_if_on_nobody(play, left_by)
        return ()


def _damage(it: Enchantment, victim: str) -> RollDamage:
    formula = parse_formula(it.damage or "0")
    spec = DamageSpec(sides=formula.sides, modifiers=labelled([("fixed", formula.fixed)]))
    blow = Blow(target=victim, ap=it.ap, heavy=it.heavy, traits=("magic", *it.trappings), manner=("power",))
    return RollDamage(spec=spec, blow=blow)


def leave_lingering(play: Play, victim: str, it: Enchantment) -> None:
    """The same damage comes once more, with smaller dice."""
    formula = parse_formula(it.damage or "0")
    smaller = formula._replace(dice=tuple((count, resized(sides, -1)) for count, sides in formula.dice))
    left = it.but(damage=str(smaller), running_power=None, lingers=False)
    lingering = Condition(name=LINGERING, source=it.caster, enchantment=left)
    earlier = (had.damage for one, had in enchanted(sheet_of(play, victim)) if one.is_same(lingering))
    if all(_weight(parse_formula(damage or "0")) <= _weight(smaller) for damage in earlier):
        set_condition(play, victim, lingering)


def _weight(damage: Formula) -> int:
    """Twice its mean with no ace, by which the better of two counts (P15)."""
    return sum(sides + 1 for sides in damage.sides) + 2 * damage.fixed


def lingering_damage(play: Play, character: str) -> Steps:
    """What is due as the character's turn starts."""
    due = [it for one, it in enchanted(sheet_of(play, character)) if one.name == LINGERING]
    if due:
        end_conditions_where(play, character, lambda one: one.name == LINGERING)
    return tuple(_damage(it, character) for it in due)


class Burn(Step, tag="burn_around"):
    """A Damage Field harms those next to its bearer. With no map, whoever runs the bearer says who they are."""

    character: Id
    field: Enchantment

    def run(self, play: Play) -> Steps:
        if (board := board_of(play.state, self.character)) is None:
            return (WhoIsAdjacent(burn=self),)
        return self.on(play, board.bodies_around(self.character))

    def on(self, play: Play, victims: list[str]) -> Steps:
        for victim in victims if self.field.lingers else ():
            leave_lingering(play, victim, self.field)
        return together(((WhenFree(character=one, then=(_damage(self.field, one),)),) for one in victims), victims)


class WhoIsAdjacent(Question, tag="damage_field"):
    burn: Burn

    def prompt(self, play: Play) -> Prompt:
        present = self.burn.character in play.state.characters
        return Prompt(self.burn.character, (*options("nobody"), *[Option(id="these", takes="characters")] * present))

    def answered(self, play: Play, choice: Choice) -> Steps:
        victims = [savage(play.find(one)).id for one in dict.fromkeys(choice.characters)]
        play.require(
            self.burn.character not in victims, "not_applicable", Phrase("A Damage Field does not harm its bearer.")
        )
        return self.burn.on(play, victims)
