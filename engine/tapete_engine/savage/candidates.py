"""The requests that are worth trying when a front end asks what a savage character may do."""

from collections.abc import Callable, Hashable, Iterator

from tapete_engine.model.savage.catalogue.conditions import RAGES
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.model.savage.traits import SKILLS
from tapete_engine.model.savage.vocabulary import Perk
from tapete_engine.savage import likeness
from tapete_engine.savage.attack.weapons import weapons_in_reach
from tapete_engine.savage.chase.forcing import may_force_by_shooting
from tapete_engine.savage.economy import turn_of
from tapete_engine.savage.effects.dice import written_die
from tapete_engine.savage.effects.gathering import effects_of
from tapete_engine.savage.harm.poison import poisons_in
from tapete_engine.savage.lookup import encounter_of, place_of
from tapete_engine.savage.powers.offers import castings, upkeep_of_powers
from tapete_engine.savage.turns.tasks import tasks_of
from tapete_engine.table.gear.candidates import passing
from tapete_engine.table.play import Play
from tapete_engine.table.ruleset import Candidate

_PLAIN = (
    "defend",
    "aim",
    "run",
    "drop_prone",
    "stand",
    "hold",
    "act_now",
    "escape",
    "release",
    "take_wheel",
    "run_upkeep",
)
_WITH_A_WEAPON = ("equip", "reload", "put_away", "drop", "pick_up")
_WITH_AN_ITEM = {
    "stowed": ("use_item", "equip", "drop"),
    "equipped": ("use_item", "put_away", "drop"),
    "dropped": ("pick_up",),
}
_WITH_ANOTHER = {"grapple": "target", "stabilize": "target", "heal": "target"}
_BY_PERK: dict[Perk, tuple[str, ...]] = {
    "shares_bennies": ("give_benny", "ally"),
    "rigs": ("rig",),
    "drinks_for_courage": ("drink",),
}
# The fields that an Edge opens are in the offer, with their defaults, so that a form knows to ask for them.
_OPENED: dict[str, dict[Perk, tuple[str, object]]] = {
    "test": {"tests_a_crowd": ("crowd", ()), "tests_smarts": ("feint", None), "bolsters": ("bolster", None)},
    "support": {"supported_allies": ("other_allies", ())},
}


def candidates(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    actor = likeness.as_actor(play, sheet)

    def act(action: str, choose: str | None = None, **fields: object) -> Candidate:
        # An action can need the skill that it names, and treating somebody needs Healing.
        skill = fields.get("skill", "healing" if action in ("stabilize", "heal", "treat_poison") else None)
        alike = (actor, action, *fields.values(), skill in sheet.skills, action == "heal" and "repair" in sheet.skills)
        return Candidate(
            "actions", {"action": action, "character": sheet.id, **fields}, choose, alike, likeness.as_target
        )

    yield from _with_gear(play, sheet, actor)
    yield from passing(play, sheet, actor, likeness.as_target)
    if sheet.money:
        yield act("spend_money", money=min(1, sheet.money))
    yield from castings(play, sheet)
    yield from upkeep_of_powers(play, sheet)
    yield from _in_a_chase(play, sheet)
    for task in tasks_of(play.state, sheet.id):
        skill = max(task.skills or sheet.skills or ["athletics"], key=lambda one: _sides(sheet, one))
        yield act("attempt_task", task=task.id, skill=skill)._replace(alike=None)
    yield from (act(action) for action in _PLAIN)
    yield from (act(action, choose) for action, choose in _WITH_ANOTHER.items())
    if sheet.wounds:
        yield act("heal", target=sheet.id)._replace(alike=None)
    if sheet.conditions and poisons_in(sheet):
        yield act("treat_poison", target=sheet.id)._replace(alike=None)
    encounter = encounter_of(play.state, sheet.id)
    if encounter and (combatant := encounter.combatant_of(sheet.id)) and combatant.spare_cards:
        yield Candidate("actions", {"action": "offer_card", "character": sheet.id}, "ally")
    if any(
        isinstance(one, SavageSheet) and one.conditions and poisons_in(one) for one in play.state.characters.values()
    ):
        yield act("treat_poison", "target")._replace(alike=None)
    if sheet.has(*RAGES):
        yield act("calm_down")
    if sheet.has("underground"):
        yield act("surface", "target")
    if effects_of(play.state, sheet).perk("engulfs"):
        yield act("engulf", "victims")
    yield act("act_now", interrupt=True)
    yield act("move", squares=1)
    yield act("leave_melee", "adjacent_foes")
    if play.rules.all_edges:
        yield act("enter_melee", "adjacent_foes")
    yield from _with_edges_and_bennies(play, sheet, act)
    yield act("end_turn")


def _with_gear(play: Play, sheet: SavageSheet, actor: Hashable) -> Iterator[Candidate]:
    # After the main hand's attack of a pair, only the other hand's is accepted (S26).
    turn = turn_of(play, sheet.id)
    hand = {"off_hand": True} if turn and turn.hands_owed == ("off",) else {}
    for held in weapons_in_reach(play, sheet):
        weapon, armed = held.weapon.id, (actor, likeness.as_weapon(held))
        for use in ("melee", "ranged") if held.weapon.has_two_uses else (None,):
            options = {**hand, "use": use} if use else hand
            attack = {"attacker": sheet.id, "weapon": weapon, **({"options": options} if options else {})}
            yield Candidate("resolve-attack", attack, "targets", (armed, use), likeness.as_target)
        for action in _WITH_A_WEAPON if held.weapon.state == "dropped" else _WITH_A_WEAPON[:-1]:
            # Whether a thing on a map is within reach is each character's own matter.
            alike = None if held.weapon.lies_at else (armed, action)
            yield Candidate("actions", {"action": action, "character": sheet.id, "item": weapon}, None, alike)
    for item in sheet.items:
        for action in _WITH_AN_ITEM[item.state] if item.quantity else ():
            kind = None if item.lies_at else (actor, item.state, action)
            yield Candidate("actions", {"action": action, "character": sheet.id, "item": item.id}, None, kind)


def _in_a_chase(play: Play, sheet: SavageSheet) -> Iterator[Candidate]:
    if (place := place_of(play.state, sheet.id)) and place.group.leader == sheet.id:
        yield from _maneuvers(place.group.id)
    if place and may_force_by_shooting(play, sheet):
        shot = {"group": place.group.id, "maneuver": "force", "skill": "shooting", "character": sheet.id}
        yield Candidate("chase-maneuver", shot, "target_group")


def _with_edges_and_bennies(play: Play, sheet: SavageSheet, act: Callable[..., Candidate]) -> Iterator[Candidate]:
    effects = effects_of(play.state, sheet)
    for action, choose, skill in (("test", "target", "taunt"), ("support", "ally", "athletics")):
        opened = dict(field for perk, field in _OPENED[action].items() if effects.may_grant(perk))
        yield act(action, choose, skill=skill, **opened)
    yield act("inspire", trait="fighting")
    yield from (act("spend_benny", use=use) for use in ("unshake", "new_card", "influence", "power_points"))
    if effects.may_grant("studies") and (missing := _next_to_study(sheet)):
        yield act("study", skill=missing)._replace(alike=None)
    if effects.may_grant("bonds_animals"):
        yield act("bond", animals=())._replace(alike=None)
    if play.rules.all_edges and any(one.has("deprived") for one in play.state.characters.values()):
        yield act("ease_craving", "target")._replace(alike=None)
    yield from (act(action, *choose) for perk, (action, *choose) in _BY_PERK.items() if effects.may_grant(perk))


def _sides(sheet: SavageSheet, trait: str) -> int:
    die = written_die(sheet, trait)
    return die.sides if die else 0


def _next_to_study(sheet: SavageSheet) -> str | None:
    tried = {trait for one in sheet.conditions if one.name == "studied" for trait in one.traits}
    return next((skill for skill in SKILLS if skill not in tried and written_die(sheet, skill) is None), None)


def _maneuvers(group: str) -> Iterator[Candidate]:
    def maneuver(name: str, choose: str | None = None, **fields: object) -> Candidate:
        return Candidate("chase-maneuver", {"group": group, "maneuver": name, **fields}, choose)

    for name in ("change_position", "evade"):
        yield from (maneuver(name, as_action=as_action) for as_action in (False, True))
    yield from (maneuver(name) for name in ("drop_back", "hold_steady", "flee"))
    yield from (maneuver(name, "target_group") for name in ("ram", "force"))
