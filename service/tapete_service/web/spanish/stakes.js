import { inSpanish } from "../core/language.js";

inSpanish({
  "No actions left.": "No quedan acciones.",
  "1 action left": "Queda 1 acción",
  "{count} actions left": "Quedan {count} acciones",
  "Up to {count} actions, declared with the first roll": "Hasta {count} acciones, que se declaran en la primera tirada",
  "{left}, at {penalty}.": "{left}, con {penalty}.",
  "Ammunition: {count}": "Munición: {count}",
  "Ammunition: uses {spent}, leaves {left}.": "Munición: gasta {spent}, quedan {left}.",
  "Ammunition: {left}.": "Munición: {left}.",
  "The rolls may use some.": "Las tiradas pueden gastar.",
  "for all: {who}": "de todos: {who}",
  "Why is an action missing?": "¿Por qué falta una acción?",
  "Nothing is being refused.": "No hay nada impedido.",
  "Queued for the next turn": "Preparado para el próximo turno",
  "{what} on {who}": "{what} contra {who}",
  "rate {rate}": "cadencia {rate}",
  "Then the turn ends.": "Después termina el turno.",
  "It attacks {count} times.": "Ataca {count} veces.",
  "This takes back {what}.": "Esto deshace {what}.",
  "Take it back": "Deshacerlo",
  "Where it comes from": "De dónde viene",
});
