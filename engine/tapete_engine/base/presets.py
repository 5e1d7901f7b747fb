"""Settings that start from a named preset."""

from typing import Any, ClassVar, Self

from pydantic import model_validator

from tapete_engine.base.frozen import Described
from tapete_engine.base.guarded import Plain


class Preset(Described, Plain):
    """A subclass has a `preset` field; fields that the input leaves out come from that preset."""

    presets: ClassVar[dict[str, dict[str, Any]]]

    @model_validator(mode="before")
    @classmethod
    def _start_from_preset(cls, given: Any) -> Any:
        if isinstance(given, dict) and isinstance(given.get("preset"), str):
            return {**cls.presets.get(given["preset"], {}), **given}
        return given

    def overridden_by(self, given: dict[str, Any]) -> Self:
        """Naming a preset starts afresh from it; otherwise only the given fields change."""
        own = {name: value for name, value in given.items() if name in type(self).model_fields}
        return self.model_validate(own if "preset" in own else {**dict(self), **own})
