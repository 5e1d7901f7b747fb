"""The powers that the rules know, as data, and what a sheet says of them."""

from tapete_engine.model.savage.powers.names import power_named

__all__ = ["power_named"]
