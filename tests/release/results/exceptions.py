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


EXCEPTIONS: dict[str, tuple[Excused, ...]] = {}
"""By release."""
