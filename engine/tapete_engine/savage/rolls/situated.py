"""What a request says about the circumstances of a trait roll."""

from tapete_engine.savage.effects.facts import Situations, from_request, true_of
from tapete_engine.table.commands import Modified
from tapete_engine.table.play import Play


class Situated(Modified):
    situations: Situations = ()
    """The roller's situational Edges and Hindrances that hold, by name. `derived.situations` lists those to ask
    about."""
    wordless: bool = False
    """Nothing is said, so Tongue-Tied does not count."""
    unprompted: bool = False
    """Others would get no roll at all, so Danger Sense is at −2."""

    def facts(self, play: Play) -> set[str]:
        called_on = from_request(play.state, self.situations, ()) if self.situations else set()
        return called_on | true_of(wordless=self.wordless, unprompted=self.unprompted)
