"""A Foundry document."""

from typing import Any

from tapete_engine.base.phrase import Phrase
from tapete_service.imports.draft import Draft
from tapete_service.imports.records import Record, as_text, first_items

STORED, CARRIED, OFF_HAND, EQUIPPED = range(4)


class Values(Record):
    """An actor, an item or an effect. Old ones keep their fields under `data`, new ones under `system`."""

    def __init__(self, document: dict[str, Any], draft: Draft | None = None) -> None:
        own, name = document.get("system") or document.get("data"), document.get("name") or document.get("label")
        super().__init__(own if isinstance(own, dict) else {}, draft or Draft(as_text(name)))
        self.document = document
        self.name = as_text(name)
        self.kind = as_text(document.get("type")).lower()
        self.id = as_text(document.get("_id"))
        self.changed: set[str] = set()
        """The numbers that an active effect has changed."""

    @property
    def outer(self) -> Record:
        """The fields that every Foundry document has, whatever the game."""
        return Record(self.document, self.draft)

    @property
    def swid(self) -> str:
        """The system's own name for an item, which a translation or a new name leaves as it was."""
        return self.text("swid").replace("-", " ")

    @property
    def equip_status(self) -> int:
        status = self.number("equipStatus")
        if status is None:
            return EQUIPPED if self.get("equipped") is None or self.flag("equipped") else CARRIED
        return status

    def put(self, path: str, value: object) -> None:
        *steps, last = path.split(".")
        holder = self.fields
        for step in steps:
            if not isinstance(holder.get(step), dict):
                holder[step] = {}
            holder = holder[step]
        holder[last] = value

    def listed(self, key: str) -> list[Any]:
        listed = self.document.get(key)
        return list(listed.values()) if isinstance(listed, dict) else listed if isinstance(listed, list) else []

    def children(self, key: str) -> list["Values"]:
        listed = self.listed(key)
        if absent := sum(not isinstance(one, dict) for one in listed):
            self.draft.warn(
                Phrase(
                    "{absent} {key} are only references; export the actor from Foundry to include them.",
                    absent=absent,
                    key=key,
                )
            )
        return [Values(one, self.draft) for one in first_items(listed, self.draft) if isinstance(one, dict)]
