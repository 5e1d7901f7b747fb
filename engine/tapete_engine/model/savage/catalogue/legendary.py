"""Edges of the last rank."""

from collections.abc import Callable, Sequence

from tapete_engine.model.savage.catalogue.rows import Detail, Edge, Needs, needs
from tapete_engine.model.savage.effects import Effect, grant, step


def _past_the_limit(steps: int) -> Callable[[Detail], Sequence[Effect]]:
    return lambda detail: [step(detail.trait, steps)] if detail.trait else []


def _master(detail: Detail) -> Sequence[Effect]:
    return [step(detail.trait, 2), grant("wild_die", 10, f"trait:{detail.trait}")] if detail.trait else []


# fmt: off
ROWS = (
    Edge("Followers", "Seguidores", Needs("legendary", wild_card=True),
         ("5 allied Extras.", "5 extras aliados."),
         applies="story", repeatable=True),
    Edge("Sidekick", "Ayudante", Needs("legendary", wild_card=True),
         ("An allied Novice Wild Card with 2 Bennies.", "Un comodín novato aliado, con 2 Bennies."),
         applies="story"),
    Edge("Professional", "Profesional", Needs("legendary", subject_die="d12"),
         ("The trait that it names goes to d12+1, as in `Professional (Fighting)`.",
          "El rasgo que indica sube a d12+1, como en `Profesional (Pelear)`."),
         _past_the_limit(1), takes_subject=True),
    Edge("Expert", "Experto", needs("legendary", "Professional"),
         ("The trait that it names goes to d12+2.", "El rasgo que indica sube a d12+2."),
         _past_the_limit(2), takes_subject=True, replaces=("Professional",)),
    Edge("Master", "Maestro", Needs("legendary", edges=("Expert",), wild_card=True),
         ("As Expert, and that trait's Wild Die is a d10.", "Como Experto, y su dado salvaje en ese rasgo es un d10."),
         _master, takes_subject=True, replaces=("Professional", "Expert")),
)
# fmt: on
