// Messages and labels.
import { inSpanish } from "../core/language.js";

inSpanish({
  "Write a message": "Escribir un mensaje",
  Message: "Mensaje",
  Post: "Publicar",
  "Speaking as": "Habla",
  "Myself ({name})": "Yo ({name})",
  Whisper: "Susurrar",
  "Whisper to": "Susurrar a",
  "A whisper always reaches the GM, and the player of the character who speaks.":
    "Un susurro llega siempre al máster y a quien lleva al personaje que habla.",
  "Label, for the log": "Rótulo para el registro",
  "Label for the next action": "Rótulo para la próxima acción",
  "More options": "Más opciones",
});
