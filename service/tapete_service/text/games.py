"""Where the two games' own texts use different words for one thing."""

from functools import cache

from tapete_service.text.catalogue import messages_in
from tapete_service.text.style import Style


@cache
def messages_of_game(system: str, style: Style) -> dict[str, str]:
    """In Spanish, the savage game is run by a *máster*, and the special one by a *Narrador*."""
    messages = messages_in(style)
    if system != "special" or style.language != "es":
        return messages
    return {key: message.replace("máster", "Narrador") for key, message in messages.items()}
