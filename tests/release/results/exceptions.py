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
    ("2082a40", "games"): (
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
