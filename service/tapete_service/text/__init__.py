"""Results in words."""

from tapete_service.text.languages import language_of
from tapete_service.text.narration import narrate
from tapete_service.text.phrases import translated
from tapete_service.text.style import Language, Markup, Style

__all__ = ["Language", "Markup", "Style", "language_of", "narrate", "translated"]
