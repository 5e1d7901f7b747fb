"""Who may Force with a skill other than the maneuvering one (C15)."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Illegal
from tapete_engine.model.savage.sheet import SavageSheet
from tapete_engine.savage.attack.weapons import weapons_in_reach
from tapete_engine.savage.chase.request import ManeuverFields
from tapete_engine.savage.lookup import Place, encounter_by_id, sheet_of
from tapete_engine.table.play import Play


def performer(play: Play, place: Place, request: ManeuverFields) -> str:
    """The leader, unless a passenger forces on their own turn."""
    group = place.group
    if request.character:
        named = play.find(request.character)
        if named.id not in group.characters:
            raise Illegal("not_applicable", Phrase("{who} is not in that group.", who=named.label))
        return named.id
    acting = encounter_by_id(play, place.encounter).acting_now if request.skill else ()
    able = (one for one in group.characters if one in acting and not sheet_of(play, one).is_down)
    return next(filter(play.caller.runs, able), group.leader)


def may_force_by_shooting(play: Play, sheet: SavageSheet) -> bool:
    """Without the GM's leave."""
    guns = (held.weapon for held in weapons_in_reach(play, sheet) if held.weapon.ranged and not held.weapon.is_thrown)
    return play.rules.force_by_shooting and any(gun.ammo != 0 and gun.state != "dropped" for gun in guns)
