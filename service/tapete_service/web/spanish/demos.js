// The demos.
import { inSpanish } from "../core/language.js";

inSpanish({
  "Guard against orks": "La Guardia contra los orkos",
  "A fight on a map, with action cards, a grenade, a psyker and Bennies.":
    "Un combate sobre un mapa, con cartas de acción, una granada, una psíquica y Bennies.",
  "Tunnel chase": "Persecución en los túneles",
  "Two vehicles on a track of cards. Ram, evade or flee.":
    "Dos vehículos en una fila de cartas. Embiste, esquiva o escapa.",
  "Fallout skirmish": "Escaramuza en Fallout",
  "Two dice, action points and success at a cost.": "Dos dados, puntos de acción y éxitos con consecuencias.",
  Lasgun: "Rifle láser",
  "Frag grenade": "Granada de fragmentación",
  Cleaver: "Rebanadora",
  "Scrap pistol": "Pistola de chatarra",
  "Sergeant Varga": "Sargento Varga",
  Chainsword: "Espada sierra",
  Ork: "Orko",
  "Boss Rustjaw": "Jefe Mascahierro",
  "Ambush at the pump station": "Emboscada en la estación de bombeo",
  "Ore hauler": "Camión minero",
  "Scrap buggy": "Buggy de chatarra",
  "Run for the surface": "Carrera a la superficie",
  Stimpak: "Estimulante",
  Guns: "Armas de fuego",
  "Hunting rifle": "Rifle de caza",
  Messy: "Atroz",
  Melee: "Cuerpo a cuerpo",
  Sledgehammer: "Almádena",
  Knockdown: "Derribo",
  Raider: "Saqueador",
  "Trouble at the water tower": "Problemas en el depósito de agua",
});
