// The landing page.
import { inSpanish } from "../core/language.js";

inSpanish({
  "You tell the story. Tapete keeps the rules.": "Tú cuentas la historia. Tapete lleva las reglas.",
  "A referee for Savage Worlds and Fallout games played by post. It rolls, counts wounds and waits for nobody, and every result is ready for your forum.":
    "Un árbitro para partidas por foro de Savage Worlds y Fallout. Tira, cuenta heridas y no espera a nadie, y cada resultado queda listo para tu foro.",
  Reference: "Referencia",
  "Roll now": "Tira ya",
  "A trait die with its Wild Die": "Un dado de rasgo con su dado salvaje",
  Dice: "Dados",
  Roll: "Tirar",
  "Open a table": "Abrir una mesa",
  "Restore a table": "Restaurar una mesa",
  "Your tables": "Tus mesas",
  "Try a demo table": "Prueba una mesa de ejemplo",
  "This page uses only the public API:": "Esta página solo usa la API pública:",
  "This server needs its admin token": "Este servidor pide su clave de administración",
  Continue: "Continuar",
  "Admin token": "Clave de administración",
  Game: "Juego",
  "A file that Tapete exported": "Un archivo exportado por Tapete",
  Theme: "Tema",
  Automatic: "Automático",
  Light: "Claro",
  Dark: "Oscuro",
  "Forum format": "Formato del foro",
  "Plain text": "Texto sin formato",
  Preferences: "Preferencias",
  "Your link opens this seat on another device. Keep it: whoever has it plays as you.":
    "Tu enlace abre este asiento en otro dispositivo. Guárdalo bien: quien lo tenga juega por ti.",
  "Copy my link": "Copiar mi enlace",
});
