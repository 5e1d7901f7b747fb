"""The settings of the savage ruleset. The defaults are the `house` preset."""

from typing import Any, Literal

from tapete_engine.base.frozen import Count, Described, Name
from tapete_engine.dice.tables import DiceTable, table_of
from tapete_engine.model.savage.traits import TraitName

INJURY_TABLE = table_of(
    {
        2: "unmentionables",
        4: "arm",
        9: "broken broken battered battered busted busted",
        11: "leg",
        12: "scar scar scar blinded blinded brain_damage",
    }
)
OUT_OF_CONTROL_TABLE = table_of(
    {2: "major_collision", 4: "minor_collision", 9: "distracted", 11: "vulnerable", 12: "glitch"}
)
CRITICAL_HIT_TABLE = table_of(
    {2: "scratch", 3: "guidance", 5: "locomotion", 8: "chassis", 10: "crew", 11: "weapon", 12: "system"}
)


class SavageSettings(Described):
    all_edges: bool = False
    """Every Edge, Hindrance and ability of the catalogue applies, and not only those of S53 to S58."""
    fear_on_sight: bool = True
    """T1: with `all_edges`, first seeing a creature with Fear in an encounter calls for the check by itself."""
    opposed_needs_success: bool = False
    """S6: the actor of an opposed roll also needs a 4."""
    support_needs_skill: bool = True
    """S7: a helper must have the skill."""
    support_cap: Count | None = None
    """S7: the most that Support adds. With a cap, a helper's critical failure gives −2."""
    support_counts_every_raise: bool = True
    """S7: each raise adds 1 to Support, and not only the first."""
    starting_bennies: Count = 3
    """S9: a player Wild Card's pool."""
    gm_bennies_per_player: Count = 1
    """S9: the GM's pool, for each player."""
    reroll_critical_failures: bool = True
    """S10: a Benny can reroll a critical failure."""
    interrupt_trait: TraitName = "agility"
    """S15: what both sides roll for an interruption in a fight."""
    running_is_action: bool = True
    """S18: running is one of the three actions, and not a flat −2."""
    wild_attack_cost: Literal["parry", "vulnerable"] = "parry"
    """S24: −2 Parry, or Vulnerable."""
    drop_knockout: Literal["automatic", "vigor_roll"] = "automatic"
    """S29: whether a Vigor roll resists a knockout."""
    kill_order: bool = True
    """S32: a burst works down the list of targets, and dice are not assigned beforehand."""
    melee_bystanders: bool = True
    """S34: melee attacks can strike bystanders."""
    melee_hinders_shooting: bool = False
    """T23: next to a foe only one-handed weapons shoot, against Parry, and farther shots leave the firer Vulnerable."""
    grapple_binds_over_rounds: bool = True
    """S37: two wins Bind only in two rounds running, and not whenever one follows the other."""
    shaken_needs_raise: bool = True
    """S41: only a raise on the Spirit roll allows actions in the same turn."""
    soak_ignores_penalties: bool = True
    """S42: wounds and fatigue do not modify a Soak."""
    gritty_damage: bool = True
    """S46: every wounding hit on a Wild Card rolls an injury."""
    fanatics: bool = True
    """S47: adjacent Extras take hits meant for a Wild Card."""
    healing_needs_skill: bool = True
    """S44, S48: only someone who has Healing can treat wounds or stop a bleed."""
    chase_card_per_wild_card: bool = True
    """C4: every Wild Card in a chase has their own action card."""
    force_by_shooting: bool = False
    """C15: anyone in a group who has a gun may Force with Shooting, without asking the GM."""
    vehicle_hit_on_tie: bool = False
    """C19: damage equal to a vehicle's Toughness forces a control roll."""
    backlash_counter: Name | None = None
    """P6: a counter of the table's that rises by 1 on each Backlash, such as the Warp ratio (S52)."""
    backlash_table: Name | None = None
    """P6: one of the table's own dice tables, which is rolled on each Backlash."""
    injury_table: DiceTable = INJURY_TABLE
    """S45. A result that the rules do not know is an injury with no effect."""
    out_of_control_table: DiceTable = OUT_OF_CONTROL_TABLE
    """C20. A result that the rules do not know is a note for the GM."""
    critical_hit_table: DiceTable = CRITICAL_HIT_TABLE
    """C21. A result that the rules do not know is a note for the GM."""


STANDARD: dict[str, Any] = {
    "opposed_needs_success": True,
    "support_needs_skill": False,
    "support_cap": 4,
    "support_counts_every_raise": False,
    "reroll_critical_failures": False,
    "interrupt_trait": "athletics",
    "running_is_action": False,
    "wild_attack_cost": "vulnerable",
    "drop_knockout": "vigor_roll",
    "kill_order": False,
    "melee_bystanders": False,
    "grapple_binds_over_rounds": False,
    "shaken_needs_raise": False,
    "soak_ignores_penalties": False,
    "gritty_damage": False,
    "fanatics": False,
    "healing_needs_skill": False,
    "chase_card_per_wild_card": False,
    "vehicle_hit_on_tie": True,
}
