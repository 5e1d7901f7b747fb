"""Recognises the files of a LevelDB folder, where Foundry has kept its worlds and packs since version 11."""

import re

from tapete_engine.base.phrase import Phrase
from tapete_engine.base.refusal import Malformed

_TABLE_ENDING = bytes.fromhex("57fb808b247547db")
_OPENINGS = re.compile(
    # A journal's record: a checksum, a length, its type, a sequence number and a count, then a key such as `!actors!`.
    rb".{6}[\x01\x02].{5}\x00{3}.{2}\x00{2}[\x00\x01].{1,2}![a-zA-Z.]+!"
    rb"|.{6}\x01\x01\x1aleveldb\."
    rb"|MANIFEST-[0-9]{6,}\s*\Z"
    rb"|[0-9]{4}/[0-9]{2}/[0-9]{2}-[0-9:.]{8,16} [0-9a-f]+ (?:Recovering log|Delete type|Level-0|Creating DB)",
    re.DOTALL,
)


def refuse_leveldb(content: bytes) -> None:
    """No one file holds the whole pack: an actor's items, and its later changes, may be in any of the others."""
    zipped = content.startswith(b"PK\x03\x04") and b"MANIFEST-0" in content
    if zipped or content.endswith(_TABLE_ENDING) or _OPENINGS.match(content):
        raise Malformed(
            "unreadable_file",
            Phrase(
                "This is part of a LevelDB database, where Foundry keeps its worlds and packs. In Foundry, right-click "
                "an actor and choose Export Data; or turn a whole pack into JSON with `fvtt package unpack`. Send that."
            ),
        )
