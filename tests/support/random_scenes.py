"""What a GM calls for between and during the moves of a random game: rolls, Fear, tasks and dice tables."""

from tests.support.random_sheets import some


class WithScenes:
    """A mixin for a `Game` of either system."""

    def begin(self):
        rows = [*"abcdef", {"text": "g", "next_table": "Perils"}]
        self.rule("set_dice_table", name="Perils", formula="2d4", rows=rows)
        if self.is_savage:
            self.set_a_task()
        else:
            super().begin()

    @property
    def is_savage(self):
        return self.opening().get("system") != "special"

    def some_of_the_cast(self):
        return sorted({self.anyone() for _ in range(4)})

    def set_a_task(self):
        terms = some(self.random, 0.3, rounds=2, hidden_goal=True, skills=("athletics", "notice"))
        self.rule("set_dramatic_task", id=self.random.choice("ab"), characters=self.some_of_the_cast(), **terms)

    def meddlings(self):
        choice, cast = self.random.choice, self.some_of_the_cast()
        call = choice([one["id"] for one in self.view["roll_calls"]] or [0])
        terms = {"trait": "agility", "or_traits": ["strength"], "visibility": choice(["all", "all", "whisper", "gm"])}
        scenes = [
            lambda: self.rule("call_roll", characters=cast, modifier=choice([0, -2]), **terms),
            lambda: self.rule(choice(["hurry_roll_call", "close_roll_call"]), call=call),
            lambda: self.post("/roll", {"dice_table": "Perils", "character": cast[0]}),
        ]
        if self.is_savage:
            fear = {"source": self.anyone(), "kind": choice(["terror", "nausea"]), "modifier": choice([0, -4])}
            scenes += [
                lambda: self.rule("call_fear", characters=cast, **fear),
                lambda: self.act(self.up, "attempt_task", task=choice("ab"), skill="athletics"),
                lambda: choice([self.set_a_task, lambda: self.rule("end_task", task=choice("ab"))])(),
            ]
        return super().meddlings() + 6 * scenes
