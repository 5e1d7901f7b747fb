"""The results that differ from a release's on purpose. Only a corrected wrong result or a closed leak belongs here."""

import re
from typing import NamedTuple


class Excused(NamedTuple):
    reason: str
    cases: str
    """A pattern for the whole name of each case that it touches."""
    paths: str
    """A pattern for the whole path of each value that may differ."""

    def covers(self, change):
        return bool(re.fullmatch(self.cases, change.case) and re.fullmatch(self.paths, change.difference.path))


EXCEPTIONS = {
    ("2082a40", "examples"): (
        Excused(
            "A bare Vulnerable from the GM never ended (S38).",
            r"dull:test_c12_holding_steady_helps_both_sides\w+-174 11",
            r".*\.conditions?(\.0)?\.ends",
        ),
        Excused(
            "Support counted only the first raise (S7).",
            r"dull:test_s7_each_helper_gives\w+-294 3",
            r".*\.conditions?(\.0)?\.value",
        ),
        Excused(
            "The end of an interruption did not say whose turn went on, or bring their sheet (S15).",
            r"dull:test_(s13_the_holder_may_choose_who_gets_a_benny|s15_an_interruption_needs)\w+-31[02] \d+",
            r"characters\.ork",
        ),
    ),
    ("2082a40", "games"): (
        Excused(
            "An attack after an undeclared action that rolled no trait took no multi-action penalty in its odds (S16).",
            r"savage-fight-1 41|savage-fight-4 55|savage-chase-2 43",
            r"targets\.[\w-]+\.(hit|shaken_or_worse|incapacitated|wounds\.\d)",
        ),
        Excused(
            "A grapple was offered against somebody on another card of a chase (C18).",
            r"savage-chase-1 (27|42)|savage-chase-3 72",
            r"characters\.0\.offers\.\d+(\.choices)?",
        ),
        Excused("A grapple reached another card of a chase (C18).", r"savage-chase-1 70", r"status"),
        Excused("Healing was offered without the skill (S48).", r"savage-camp-2 70", r"characters\.0\.offers\.11"),
        Excused(
            "A condition's end, source and value reached players though its bearer's numbers were secret.",
            r"savage-chase-[12] 74|savage-camp-1 73|savage-camp-2 72|special-fight-1 (37|63|73)",
            r"events\.condition_(set|ended)(\.condition\.(ends|source|value|turns))?",
        ),
        Excused(
            "Injuries and the time of rest, which a glimpse leaves out, told how wounded such a character was.",
            r"savage-fight-3 72|savage-chase-2 (50|74)",
            r"events\.(injury_added|wounds_changed\.rested_since)",
        ),
        Excused(
            "An event told that a secret number had changed, when nothing in the glimpse had.",
            r"savage-chase-2 74|special-brawl-1 74",
            r"events\.(character|vehicle)_set",
        ),
        Excused(
            "A declared modifier went unseen when the target's numbers were secret.",
            r"savage-fight-3 72",
            r"events\.(trait_rolled|shot_resolved)\.modifiers",
        ),
    ),
}
"""By release, and part of its recording."""
