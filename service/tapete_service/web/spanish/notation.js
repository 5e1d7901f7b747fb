// The form for any dice.
import { inSpanish } from "../core/language.js";

inSpanish({
  "Success or better": "Éxito o más",
  "Critical failure": "Pifia",
  "On average, {average}.": "De media, {average}.",
  "Roll {number}": "Tirada {number}",
  "What can be written": "Qué se puede escribir",
  "A Wild Card’s d8, with the Wild Die": "El d8 de un Comodín, con el dado salvaje",
  "An Extra’s d6": "El d6 de un Extra",
  "Against 6": "Contra 6",
  "Dice that ace": "Dados que explotan",
  "Several rolls": "Varias tiradas",
  "One more die, without the lowest": "Un dado más, sin el más bajo",
  "Reroll each 1": "Repetir cada 1",
  "Count successes": "Contar éxitos",
});
