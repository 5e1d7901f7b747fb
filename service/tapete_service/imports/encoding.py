"""Bytes to text."""

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed

# With ASCII among them, the library settles on clean UTF-8 without weighing it against Windows-1252.
_PROMISED = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# Rules, tables and symbols make a stat block look messier than the prose that the library's default allows for.
_MESS_ALLOWED = 0.7


def decoded(content: bytes) -> str:
    from charset_normalizer import from_bytes

    best = from_bytes(content, cp_isolation=_PROMISED, threshold=_MESS_ALLOWED, preemptive_behaviour=False).best()
    if best is None:
        raise Malformed("unreadable_file", Phrase("This is not text in UTF-8, UTF-16 or Windows-1252."))
    return str(best)
