"""Reads characters from Foundry VTT actors and from stat blocks. docs/import.md says what is understood."""

from tapete_service.imports.files import Imported, read_file
from tapete_service.imports.secret import kept_secret

__all__ = ["Imported", "kept_secret", "read_file"]
