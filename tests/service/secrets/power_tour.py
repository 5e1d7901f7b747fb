"""A scripted game in which a hero, a boss whose numbers are secret and a hidden sniper each cast, and are cast at."""

from tests.service.secrets.tours import TOURISTS, SavageTour
from tests.support.casters import FUMBLES, RAISES
from tests.support.random_games import EVERYONE

POWERS = ["Arcane Protection", "Escudo (Protection)", "Drain Power Points", "Summon Ally", "Stun"]


class PowerTour(SavageTour):
    def sheets(self):
        arcane = {"powers": POWERS, "power_points": 50, "skills": {"psionics": "d12"}, "bennies": 0}
        return (sheet | arcane if sheet["id"] in TOURISTS else sheet for sheet in super().sheets())

    def cast(self, caster, power, *targets, faces=RAISES):
        self.force("/cast", caster=caster, power=power, targets=[{"character": one} for one in targets], faces=faces)
        self.take_defaults()

    def play(self):
        cards = ["AS", "9S", "8S", "7S", "KS", "QS"]
        self.post("/encounters", {"id": "fight", "combatants": EVERYONE, "next_cards": cards})
        for who in TOURISTS:
            self.cast(who, "Escudo", *TOURISTS)
            self.do(who, "maintain_power", power="Protection")
            self.cast(who, "Arcane Protection", who)
            self.cast(who, "Summon Ally")
        for who, rival in zip(TOURISTS, (*TOURISTS[1:], TOURISTS[0]), strict=True):
            self.cast(who, "Drain Power Points", rival, faces={"trait": [12, 9]})
        for who in TOURISTS:
            self.cast(who, "Stun", "max", faces=FUMBLES)
