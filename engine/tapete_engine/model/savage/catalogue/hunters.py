"""Abilities with which a creature attacks."""

from collections.abc import Callable

from tapete_engine.model.savage.catalogue.abilities import Ability
from tapete_engine.model.savage.catalogue.parameters import count, mentions, modifier, natural_weapon, poison_kind
from tapete_engine.model.savage.catalogue.rows import Detail, Edge
from tapete_engine.model.savage.effects import Effect, add, cancel, grant
from tapete_engine.model.savage.harms import harm_traits_in
from tapete_engine.model.savage.vocabulary import POISON_PERKS
from tapete_engine.model.savage.weapon import SavageWeapon

_MOST_TENTACLES = 8
# The ids that a natural weapon goes by, as an ability gives it or as an import names it.
LIMBS = (("bite", "mordisco"), ("claws", "garras"), ("horns", "cuernos"), ("tentacles", "tentaculos"))


def _limb(name: str) -> Callable[[Detail], SavageWeapon]:
    return lambda detail: natural_weapon(detail, name, "Str+d4")


def _natural(name: str, spanish: str, *also: str) -> Edge:
    summary = (
        f"`{name}: Str+d6, AP 2`: a melee weapon that cannot be dropped, and counts as armed. With no damage, Str+d4.",
        f"`{spanish}: FUE+d6, PA 2`: un arma cuerpo a cuerpo que no se suelta, y cuenta como armado. Sin daño, FUE+d4.",
    )
    return Ability(name, spanish, None, summary, [grant("armed")], weapon=_limb(name), also=also, takes_subject=True)


def _breath(name: str, *traits: str) -> Callable[[Detail], SavageWeapon]:
    def weapon(detail: Detail) -> SavageWeapon:
        made_of = traits or harm_traits_in(detail.text)[:1]
        cone = {"area": True, "template": "cone", "skill": "athletics"}
        return natural_weapon(detail, name, "3d6", id="breath", traits=made_of, **cone)

    return weapon


def _tentacles(detail: Detail) -> list[Effect]:
    dice = min(count(detail), _MOST_TENTACLES)
    return [grant("armed"), add("grapple", 2), *(grant("melee_dice", dice, f"weapon:{name}") for name in LIMBS[-1])]


def _swat(detail: Detail) -> list[Effect]:
    named = [name for names in LIMBS if mentions(detail, *(one[:4] for one in names)) for name in names]
    named += ["bite_claws"] if {"bite", "claws"} & set(named) else []
    return [cancel("attack", 4, "scale", when=when) for when in [f"weapon:{name}" for name in named] or [""]]


def _affliction(harm: str, detail: Detail) -> Effect:
    return add("resist_against", modifier(detail), f"harm:{harm}", group=harm)


_BREATHES = [grant("whole_turn_attack", when="weapon:breath"), grant("evadable_attack", when="weapon:breath")]

# fmt: off
ROWS = (
    _natural("Bite", "Mordisco", "Mordedura"),
    _natural("Claws", "Garras", "Claw", "Garra"),
    _natural("Bite/Claws", "Mordisco/Garras", "Claws/Bite", "Bite or Claws", "Garras/Mordisco", "Mordisco y garras",
             "Garras y mordisco"),
    Ability("Horns", "Cuernos", None,
            ("`Horns: Str+d6`: a melee weapon that cannot be dropped, and counts as armed. +4 damage after running 5 "
             "squares or more (?).",
             "`Cuernos: FUE+d6`: un arma cuerpo a cuerpo que no se suelta, y cuenta como armado. +4 al daño tras "
             "correr 5 casillas o más (?)."),
            [grant("armed"), *(add("melee_damage", 4, f"charging weapon:{name}", group="horns") for name in LIMBS[2])],
            weapon=_limb("Horns"), also=("Horn", "Cuerno"), takes_subject=True),
    Ability("Breath Weapon", "Aliento", None,
            ("`Breath Weapon (Cold): 2d8`: the weapon `breath`, a cone that may be evaded. (?) It is rolled with "
             "Athletics, takes the whole turn, and does 3d6 if no dice are given.",
             "`Aliento (frío): 2d8`: el arma `breath`, un cono que se puede evitar. (?) Se tira con Atletismo, ocupa "
             "todo el turno y hace 3d6 si no se indican dados."),
            _BREATHES, weapon=_breath("Breath Weapon"), applies="map", takes_subject=True,
            also=("Breath", "Arma de aliento")),
    Ability("Fiery Breath", "Aliento de fuego", None,
            ("A Breath Weapon with the trait `fire`.", "Un Aliento con el rasgo `fuego`."),
            _BREATHES, weapon=_breath("Fiery Breath", "fire"), applies="map",
            also=("Fire Breath", "Aliento ígneo", "Aliento flamígero")),
    Ability("Constrict", "Constreñir", None,
            ("+2 to Athletics and Strength in a grapple, on either side of it.",
             "+2 a Atletismo y Fuerza en una presa, la haga o la sufra."),
            [add("athletics strength", 2, "in_grapple")], also=("Constricción",)),
    Ability("Fear", "Miedo", None,
            ("`Fear (-2)`: whoever first sees it makes a Fear check, with that modifier.",
             "`Miedo (-2)`: quien lo ve por primera vez hace una tirada de miedo, con ese modificador."),
            lambda detail: [grant("frightens"), _affliction("fear", detail)], applies="situational"),
    Ability("Go for the Throat", "A la yugular", None,
            ("A hit with a raise meets the victim's lowest armor.",
             "Un impacto con aumento da donde la víctima tiene menos armadura."),
            [grant("finds_gaps")], also=("A la garganta", "Ir a la garganta")),
    Ability("Infection", "Infección", None,
            ("It passes on a disease or a curse, on its own terms.",
             "Contagia una enfermedad o una maldición, según su texto."),
            applies="story"),
    Ability("Pack Tactics", "Tácticas de manada", None,
            ("Its gang up bonus also adds to melee damage.",
             "Su bono de pandilla también se suma al daño cuerpo a cuerpo."),
            [grant("gang_up_damage")], applies="map"),
    Ability("Paralysis", "Parálisis", None,
            ("`Paralysis (-2)` (?): a victim that it Shakes or wounds rolls Vigor with that modifier. (?) Failure "
             "Stuns, with no recovery roll for 2d6 rounds.",
             "`Parálisis (-2)` (?): la víctima a la que aturde o hiere tira Vigor con ese modificador. (?) Si falla, "
             "queda conmocionada, sin tirar para recuperarse durante 2d6 rondas."),
            lambda detail: [grant("paralyzes"), _affliction("paralysis", detail)]),
    Ability("Poison", "Veneno", None,
            ("`Poison (-4, lethal)`: a victim that it Shakes or wounds is exposed to that poison (T11). The kind is "
             "mild, knockout, paralyzing or lethal.",
             "`Veneno (-4, letal)`: la víctima a la que aturde o hiere se expone a ese veneno (T11). Puede ser leve, "
             "somnífero, paralizante o letal."),
            lambda detail: [grant(POISON_PERKS[poison_kind(detail)]), _affliction("poison", detail)],
            takes_subject=True, also=("Mordisco venenoso", "Venom", "Poisonous Bite", "Venenoso")),
    Ability("Pounce", "Saltador", None,
            ("Its wild attack adds 4 to damage, not 2.", "Su ataque salvaje suma 4 al daño, en vez de 2."),
            [add("melee_damage", 2, "wild_attack")], also=("Abalanzarse",)),
    Ability("Stun", "Conmoción", None,
            ("`Stun (-2)` (?): a victim that it hits rolls Vigor with that modifier, and −2 more after a raise, or is "
             "Stunned (?).",
             "`Conmoción (-2)` (?): la víctima a la que impacta tira Vigor con ese modificador, y otro −2 tras un "
             "aumento, o queda conmocionada (?)."),
            lambda detail: [grant("stuns"), _affliction("stun", detail)]),
    Ability("Swat", "Manotazo", None,
            ("`Swat (claws)`: those natural weapons, or all its attacks if none is named, cancel up to 4 points of "
             "scale penalty.",
             "`Manotazo (garras)`: esas armas naturales, o todos sus ataques si no nombra ninguna, anulan hasta 4 "
             "puntos de penalización por escala."),
            _swat),
    Ability("Tentacles", "Tentáculos", None,
            ("`Tentacles (4): Str+d6, Reach 1`: a melee weapon that cannot be dropped. (?) Once a turn, one action "
             "rolls that many attack dice, up to 8; +2 to grapple.",
             "`Tentáculos (4): FUE+d6, alcance 1`: un arma cuerpo a cuerpo que no se suelta. (?) Una vez por turno, "
             "una acción tira ese número de dados de ataque, hasta 8; +2 para hacer presas."),
            _tentacles, weapon=lambda detail: natural_weapon(detail, "Tentacles", "Str"), takes_subject=True),
)
# fmt: on
