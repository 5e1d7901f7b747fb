// Which of the seat's characters the page is acting as.
import { state } from "./store.js";
import { pieceOf } from "./table.js";

/** The agendas of those that it can switch between. */
export function turnsAtHand() {
  const listed = state.agenda.characters.filter((one) => pieceOf(one.character));
  const { chosenAgenda } = state;
  const isListed = listed.some((one) => one.character === chosenAgenda?.character);
  return chosenAgenda && !isListed ? [...listed, chosenAgenda] : listed;
}

export function turnInHand() {
  const all = turnsAtHand();
  return all.find((one) => one.character === state.chosen) ?? all.find((one) => one.my_turn) ?? all.at(0);
}
