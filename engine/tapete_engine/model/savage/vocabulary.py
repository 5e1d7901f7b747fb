"""The closed lists of words that an effect is written in."""

from typing import Literal, get_args

from tapete_engine.base.names import fold
from tapete_engine.base.phrase import Phrase
from tapete_engine.model.savage.harms import PoisonKind, harm_trait
from tapete_engine.model.savage.traits import ATTRIBUTES, SKILLS, trait_name

# What an effect can bear on, besides a trait by its name.
ROLL_SCOPES = (
    "traits",
    *(f"{attribute}_skills" for attribute in ATTRIBUTES),
    "roll",
    "attack",
    "soak",
    "recover",
    "incapacitation",
    "bleeding_out",
    "knockout",
    "keep_weapon",
    "evade",
    "interrupt",
    "support",
    "test",
    "grapple",
    "escape",
    "oppose",
    "jump",
    "natural_healing",
    "maneuver",
    "by_sight",
    "trait_reroll",
    "fear",
    "resist_fatigue",
    "resist_power",
    "cast",
    "powers_against",
    "actions_against",
    "support_from_others",
    "attacks_against",
    "resist",
    "resist_against",
    "vehicle_soak",
)
DAMAGE_SCOPES = ("damage", "melee_damage", "ranged_damage", "damage_reroll")
NUMBER_SCOPES = (
    "running_total",
    "fear_table",
    "parry",
    "toughness",
    "pace",
    "running_die",
    "starting_bennies",
    "ignored_wounds",
    "usable_arms",
)
# `step` sizes the die that an unarmed blow adds to Strength, the die that a raise adds, and Strength as it counts
# against a minimum (T22): for all gear, or for armor alone. `add` lengthens a short range, and a medium
# and a long one two and four times as much.
GEAR_SCOPES = ("unarmed_die", "raise_die", "gear_strength", "armor_strength", "short_range")
# `build` is Size within the normal scale, and `base_size` counts on a sheet that gives none. `damage_against` is added
# to the damage that the bearer takes, as `resist_against` is to the rolls of those who resist what the bearer inflicts.
BODY_SCOPES = (
    "size",
    "build",
    "base_size",
    "armor",
    "max_wounds",
    "damage_against",
    "swimming_pace",
    "flying_pace",
    "burrowing_pace",
    "climbing_pace",
)
SCOPES = frozenset((*BODY_SCOPES, *ROLL_SCOPES, *DAMAGE_SCOPES, *NUMBER_SCOPES, *GEAR_SCOPES, *ATTRIBUTES, *SKILLS))

# What an effect can grant that is no plain bonus. Each has a rule that asks for it; of several, the highest counts.
Perk = Literal[
    "command_reach",
    "leads_wild_cards",
    "spare_cards",
    "inspire",
    "paired_melee",
    "paired_ranged",
    "either_hand",
    "melee_dice",
    "redraws_low_cards",
    "best_of_cards",
    "worst_of_cards",
    "ignores_wounds_to_survive",
    "ignores_second_shaken",
    "stands_wounds_as_extra",
    "no_recoil",
    "stable_platform",
    "counts_as_cover",
    "open_to_attack",
    "ignored_gang_up",
    "volunteers",
    "athletics_from_strength",
    "wild_die",
    "cannot_succeed",
    "tests_smarts",
    "tests_a_crowd",
    "provokes",
    "retorts",
    "bolsters",
    "supported_allies",
    "shares_bennies",
    "bonds_animals",
    "studies",
    "rigs",
    "drinks_for_courage",
    "senses_danger",
    "denies_the_drop",
    "starts_on_hold",
    "breaks_things",
    "wears_glasses",
    "craves",
    "square_cost",
    "runs_below_d4",
    "no_vital_spots",
    "armed",
    "doubles_first_hit",
    "double_tap",
    "faster_shots",
    "sweep",
    "sweep_spares_allies",
    "counterattacks",
    "first_strikes",
    "slips_past",
    "chi",
    "cheats_death",
    "spends_low_card",
    "rages",
    "only_wild_attacks",
    "lashes_out",
    "unharmed",
    "unwounded",
    "one_wound_a_hit",
    "weakness",
    "heavy_armor",
    "heavy_attacks",
    "finds_gaps",
    "gang_up_damage",
    "whole_turn_attack",
    "evadable_attack",
    "stuns",
    "paralyzes",
    "mild_poison",
    "knockout_poison",
    "paralyzing_poison",
    "lethal_poison",
    "frightens",
    "fearless",
    "cannot_lose",
    "regenerates",
    "lasting_wounds",
    "heals_days_sooner",
    "mended_by_repair",
    "soaks_for_vehicle",
    "engulfs",
    "splits",
    "swims",
    "flies",
    "burrows",
    "climbs",
    "out_of_reach",
    "channels",
    "power_duration",
    "buys_effort",
    "buys_soak",
    "improvises_powers",
    "more_powers",
    "more_points",
    "surges",
    "recharges",
    "drains_soul",
    "changes_trappings",
    "half_speed",
    "double_speed",
    "moving_is_action",
    "runs_freely",
    "borne_aloft",
    "sees_far",
    "intangible",
    "crosses_solids",
    "ignores_rough_ground",
    "magic_attacks",
]
PERKS = frozenset(get_args(Perk))
POISON_PERKS: dict[PoisonKind, Perk] = {
    "lethal": "lethal_poison",
    "paralyzing": "paralyzing_poison",
    "knockout": "knockout_poison",
    "mild": "mild_poison",
}

# The labels of the penalties that an effect can cancel.
Penalty = Literal[
    "wounds",
    "fatigue",
    "distracted",
    "unskilled",
    "multi_action",
    "running",
    "off_hand",
    "recoil",
    "light",
    "unstable_platform",
    "range",
    "called_shot",
    "cover",
    "scale",
    "evasion",
    "snapfire",
    "min_strength",
    "improvised",
    "sweep",
]

# What a condition can keep its bearer from doing.
Bar = Literal[
    "act", "physical_action", "free_action", "move", "react", "evade", "gang_up", "step_in", "hold_on", "recover"
]

# What can be true of a roll. `said` is that the request lists the effect's Edge in its `situations`.
FACTS = (
    "said",
    "joker",
    "moved",
    "melee",
    "ranged",
    "thrown",
    "area",
    "unarmed",
    "single_shot",
    "wild_attack",
    "called_shot",
    "dim_light",
    "darkness",
    "pitch_dark",
    "charging",
    "weakness",
    "in_test",
    "in_grapple",
    "wordless",
    "unprompted",
    "two_handed",
    "uses_strength",
    "aimed",
    "armed",
    "first_action",
    "low_card",
    "chase_on_foot",
    "power",
    "opposed",
)
# These are known only once the roll has one target. It is `hampered` if it cannot move or its gear is too heavy (T22),
# and `much_larger` by 3 points of Size or more.
TARGET_FACTS = ("foe_is_source", "far", "point_blank", "the_drop", "unaware", "hampered", "much_larger")
# These take a name, as in `trait:taunt`: the trait rolled, the trait that it opposes, the weapon, one of the harm's
# `traits`, a condition of the bearer's, an Edge or a condition of the other party's, and the power cast.
NAMED_FACTS = ("trait", "against", "weapon", "tag", "harm", "condition", "foe", "power")
NOT = "not:"


def checked_fact(written: str) -> str:
    """A fact as the rules spell it: `Not: Trait: Provocar` gives `not:trait:taunt`."""
    head, _, rest = written.partition(":")
    if fold(head) == "not" and rest:
        return NOT + _positive_fact(rest)
    return _positive_fact(written)


def _positive_fact(written: str) -> str:
    head, colon, rest = written.partition(":")
    kind, name = fold(head), fold(rest)
    if not colon and kind in (*FACTS, *TARGET_FACTS):
        return kind
    if name and kind in NAMED_FACTS:
        name = harm_trait(name) if kind == "harm" else name
        return f"{kind}:{trait_name(name) if kind in ('trait', 'against') else name}"
    known = ", ".join((*FACTS, *TARGET_FACTS, *(f"{one}:…" for one in NAMED_FACTS)))
    raise ValueError(Phrase("{fact!r} cannot be true of a roll; these can: {known}", fact=written, known=known))


def concerns_target(fact: str) -> bool:
    return fact in TARGET_FACTS or fact.startswith("foe:")
