import { inSpanish } from "../core/language.js";

inSpanish({
  "Show 1 more that is new": "Ver 1 novedad más",
  "Show {count} more that are new": "Ver {count} novedades más",
  "Mark as read": "Marcar como leído",
  "Copy round {round}": "Copiar la ronda {round}",
  "Copy the last round": "Copiar la última ronda",
  "Escaped: {who}": "Han escapado: {who}",
  "card {position}": "carta {position}",
  "{count} ahead": "{count} por delante",
  "{count} behind": "{count} por detrás",
  "same card": "misma carta",
  Crews: "Tripulaciones",
});
