"""How a user wrote the skills that the rules do not list."""

from collections.abc import Iterable, Mapping

from tapete_engine.base.names import fold
from tapete_engine.model.savage.traits import SKILLS, trait_name

_LONGEST = 200


def own_spellings(written: Iterable[object], known: Mapping[str, object]) -> dict[str, object]:
    """By folded name, those that it would not give back. One that is written folded keeps its `known` spelling."""
    spellings: dict[str, object] = {}
    for name in written:
        if not isinstance(name, str) or name in SKILLS or len(name) > _LONGEST or not 0 < len(fold(name)) <= _LONGEST:
            continue
        if (skill := trait_name(name)) == name and skill in known:
            spellings[skill] = known[skill]
        elif skill not in SKILLS and name not in (skill, skill.replace("_", " ").capitalize()):
            spellings[skill] = name
    return spellings
