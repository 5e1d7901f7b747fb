// What any dialog or notice may say.
import { inSpanish } from "../core/language.js";

inSpanish({
  "Waiting for the server…": "Esperando al servidor…",
  "Close, and lose what you entered?": "¿Cerrar y perder lo que has puesto?",
  "Keep editing": "Seguir editando",
  Discard: "Descartar",
});
