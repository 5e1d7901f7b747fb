// Gear and money.
import { inSpanish } from "../core/language.js";

inSpanish({
  Gear: "Equipo",
  "How much": "Importe",
  "To whom": "A quién",
  "How many, of {count}": "Cuántos, de {count}",
  "in melee": "cuerpo a cuerpo",
  thrown: "al lanzar",
  "at range": "a distancia",
  "in hand or worn": "en la mano o puesto",
  holstered: "en la funda",
  stowed: "en la mochila",
  "on the ground": "en el suelo",
  "Nothing is carried.": "No lleva nada.",
  "There for the taking": "Lo que se puede recoger",
  "A negative amount takes money away.": "Con una cantidad negativa se quita dinero.",
});
