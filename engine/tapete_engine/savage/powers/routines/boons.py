"""Damage Field, Empathy, Shrink and Warrior's Gift."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed
from tapete_engine.model.conditions import Condition
from tapete_engine.model.savage.catalogue import COMBAT_EDGES
from tapete_engine.savage.effects.catalogues import catalogue_of
from tapete_engine.savage.lookup import sheet_of
from tapete_engine.savage.powers.casting import Intent, Touched, checks, works
from tapete_engine.savage.powers.pricing import require_rank
from tapete_engine.savage.powers.shrinking import room_to_shrink
from tapete_engine.savage.powers.taking_hold import harm_of, leave_effects
from tapete_engine.savage.upkeep.running_powers import fall_if_overwounded
from tapete_engine.table.actions import Steps
from tapete_engine.table.conditions import set_condition
from tapete_engine.table.play import Play


@works("field")
def _surround(play: Play, it: Touched) -> Steps:
    it.leave(play, it.casting.power.key, harm_of(it).but(lingers="lingering_damage" in it.casting.modifiers))
    return ()


@works("empathy")
def _attune(play: Play, it: Touched) -> Steps:
    """The bonus is the caster's, so the condition is too."""
    power = it.casting.power
    effects = tuple(power.effects(it.worked)) if power.effects else ()
    attuned = Condition(name=power.key, source=it.target, effects=effects, enchantment=it.enchantment())
    set_condition(play, it.casting.caster, attuned)
    return ()


@works("resize")
def _shrink(play: Play, it: Touched) -> Steps:
    """On one whose numbers are secret it was not refused, so what would go too far is lost."""
    room = room_to_shrink(play.state, it.casting.power, sheet_of(play, it.target))
    leave_effects(play, it.but(casting=it.casting.but(size=min(it.casting.size, room))))
    fall_if_overwounded(play, it.target)
    return ()


@checks("lend")
def _lendable(play: Play, it: Intent) -> str:
    """A table's own Edge is taken to be a combat Edge."""
    catalogue = catalogue_of(play.rules)
    taken = catalogue.read(it.choice)
    if not (taken and taken.edge.needs and (taken.edge.name in COMBAT_EDGES or play.rules.custom_called(it.choice))):
        raise Malformed("invalid_request", Phrase("Warrior's Gift needs a combat Edge as its `choice`."))
    written = f"{taken.edge.name} {taken.detail.text}".strip()[:180]
    off = Phrase("{edge} applies only with `all_edges`.", edge=taken.edge.name)
    play.require(catalogue.applied(written), "not_applicable", off)
    require_rank(play, it.caster, taken.edge.needs.rank)
    return written


@works("lend")
def _lend(play: Play, it: Touched) -> Steps:
    catalogue, lent = catalogue_of(play.rules), [it.subject.choice]
    if it.raises and (taken := catalogue.read(it.subject.choice)):
        name = taken.edge.name
        improved = (
            one.name for one in catalogue.edges.values() if one.name == f"Improved {name}" or name in one.replaces
        )
        lent += list(improved)[:1]
    it.leave(play, it.casting.power.key, it.enchantment(edges=tuple(lent)), traits=(it.subject.choice,))
    return ()
