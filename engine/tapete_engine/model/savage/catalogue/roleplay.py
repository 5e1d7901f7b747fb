"""Hindrances that are only played, with nothing to compute."""

from tapete_engine.model.savage.catalogue.rows import Edge

_NAMES = {
    "Arrogant": ("Arrogante",),
    "Big Mouth": ("Bocazas",),
    "Bloodthirsty": ("Sanguinario",),
    "Cautious": ("Cauto",),
    "Code of Honor": ("Código de honor", "Code of Honour"),
    "Curious": ("Curioso",),
    "Death Wish": ("Deseo mortal", "Deseo de muerte"),
    "Delusional": ("Delirio",),
    "Doubting Thomas": ("Escéptico",),
    "Driven": ("Obsesión",),
    "Enemy": ("Enemigo",),
    "Greedy": ("Avaricioso",),
    "Heroic": ("Heroico",),
    "Illiterate": ("Analfabeto",),
    "Impulsive": ("Impulsivo",),
    "Jealous": ("Envidioso",),
    "Loyal": ("Leal",),
    "Mute": ("Mudo",),
    "Obligation": ("Obligaciones", "Obligación"),
    "Overconfident": ("Exceso de confianza",),
    "Pacifist": ("Pacifista",),
    "Poverty": ("Pobreza",),
    "Quirk": ("Manía",),
    "Ruthless": ("Despiadado",),
    "Secret": ("Secreto",),
    "Shamed": ("Avergonzado",),
    "Stubborn": ("Tozudo",),
    "Vengeful": ("Vengativo",),
    "Vow": ("Juramento",),
    "Wanted": ("Buscado",),
}
_PLAYED = ("The player acts it out.", "Se interpreta.")

ROWS = tuple(
    Edge(name, spanish, None, _PLAYED, kind="hindrance", applies="story", also=tuple(also))
    for name, (spanish, *also) in _NAMES.items()
)
