"""Powers' names as people write them (P14)."""

import re
from collections.abc import Iterator
from functools import cache

from tapete_engine.model.savage.catalogue.names import Spelling, loose_spelling

# The English name, the Spanish one, and others in either language.
_NAMES = """
Arcane Protection, Protección arcana
Banish, Destierro
Barrier, Barrera
Beast Friend, Amistad animal
Blast, Explosión
Blind, Ceguera
Bolt, Proyectil
Boost/Lower Trait, Mejora/Reducción de rasgo, Aumento/Reducción de rasgo, Boost Trait, Lower Trait
Burrow, Cavar
Burst, Chorro
Confusion, Confusión
Damage Field, Aura dañina
Darksight, Visión oscura
Deflection, Desvío
Detect/Conceal Arcana, Detección/Ocultamiento arcano, Detect Arcana, Detección arcana, Ocultamiento arcano
Disguise, Disfraz
Dispel, Disipación
Divination, Adivinación
Drain Power Points, Drenaje de puntos de poder
Elemental Manipulation, Manipulación elemental
Empathy, Empatía
Entangle, Captura
Environmental Protection, Protección medioambiental, Protección ambiental
Farsight, Vista lejana
Fear, Miedo
Fly, Vuelo
Growth/Shrink, Gigantismo/Enanismo, Growth, Shrink, Gigantismo, Enanismo
Havoc, Empujón
Healing, Curación
Illusion, Ilusión
Intangibility, Intangibilidad
Invisibility, Invisibilidad
Light/Darkness, Luz/Oscuridad, Light, Darkness, Luz, Oscuridad
Mind Link, Vínculo mental
Mind Reading, Lectura de mentes
Mind Wipe, Manipulación de recuerdos
Object Reading, Lectura de objetos
Protection, Protección, Armadura
Puppet, Marioneta
Relief, Alivio
Resurrection, Resurrección
Shape Change, Cambio de forma
Sloth/Speed, Lentitud/Rapidez, Sloth, Speed, Lentitud, Rapidez
Slumber, Sueño
Smite, Castigo
Sound/Silence, Sonido/Silencio, Sound, Silence, Sonido, Silencio
Speak Language, Lenguas
Stun, Conmoción
Summon Ally, Invocación de aliados
Telekinesis, Telequinesis
Teleport, Teleportación
Wall Walker, Trepamuros
Warrior's Gift, Ventaja de combate
Zombie, Zombi
"""
_BRACKETED = re.compile(r"([^(\[]*)[(\[]([^)\]]*)")


def readings(written: str) -> Iterator[str]:
    """The parts of an entry that may be a power's name, likeliest first: all of it, what is in brackets, the rest."""
    yield written
    if found := _BRACKETED.match(written):
        yield from (found[2], found[1])


@cache
def _by_spelling() -> dict[Spelling, str]:
    rows = [line.split(", ") for line in _NAMES.strip().splitlines()]
    return {loose_spelling(name): row[0] for row in rows for name in row}


def power_named(written: str) -> str | None:
    """The English name of the built-in power that an entry of a sheet names."""
    return next(filter(None, (_by_spelling().get(loose_spelling(part)) for part in readings(written))), None)
