// Inviting people, and taking an invitation back.
import { path, write } from "../core/api.js";
import { change, changeBy } from "../core/commands.js";
import { html, useState } from "../core/html.js";
import { t, term } from "../core/language.js";
import { inviteLink } from "../core/saved.js";
import { openDialog, state } from "../core/store.js";
import { everyone, isPlayers, isSavage, named, nameOf, namesOf, pieceOf } from "../core/table.js";
import { Button, Dialog } from "../parts/controls.js";
import { check, confirmFirst, Fields, FormDialog, heading, select, several, text } from "../parts/form.js";
import { copy } from "../parts/prose.js";
import { viewAs } from "./seat-view.js";

function Invitation({ name, token }) {
  const link = inviteLink(state.seat.table, token);
  const footer = html`<${Button} kind="primary" onClick=${() => copy(link)}>${t("Copy the link")}<//>`;
  return html`
    <${Dialog} title=${t("Invitation for {name}", { name })} footer=${footer}>
      <p class="hint">${t("Send it in private: whoever has it takes the seat. It is shown only now.")}</p>
      <p class="hint">${t("Tell them to keep it: a browser may forget the seat.")}</p>
      <textarea readonly rows="4" aria-label=${t("Invitation link")} value=${link} onFocus=${(event) => event.target.select()} />
    <//>
  `;
}

async function issue(name, request) {
  const issued = await request;
  if (issued) openDialog(Invitation, { name, token: issued.token });
}

const characters = () => several("characters", t("Characters"), named(everyone().sort((a, b) => isPlayers(b) - isPlayers(a))));

/** A seat's first character is usually meant as a hero, whatever a stat block made of them. */
const wouldBeHero = ({ characters = [] }) => !characters.some((id) => pieceOf(id)?.player) && characters.find(pieceOf);

const heroField = (values) =>
  wouldBeHero(values) && check("hero", t("Make {who} a player character", { who: nameOf(wouldBeHero(values)) }), { usual: true, wide: true });

function seating(method, route, { hero, ...seat }) {
  return changeBy(async () => {
    const id = hero !== false && wouldBeHero(seat);
    const reply = await write(method, route, seat);
    if (id) await write("PATCH", path`/characters/${id}`, { player: true, ...(isSavage() && { wild_card: true }) }, { adjust: true });
    return reply;
  });
}

function Seat({ seat }) {
  // A seat keeps the id of a character that was removed, in case an undo brings it back.
  const present = seat.characters.filter(pieceOf);
  const route = path`/seats/${seat.id}`;
  const thenSeats = (reply) => reply && openDialog(Seats);
  const edit = () =>
    openDialog(FormDialog, {
      title: seat.name,
      submit: t("Save"),
      initial: { name: seat.name, characters: present, hero: !present.length },
      fields: (values) => [text("name", t("Name"), { required: true }), seat.role === "player" && characters(), heroField(values)],
      onSubmit: (values) => seating("PATCH", route, values).then(thenSeats),
    });
  const renew = () => confirmFirst(t("New link"), t("The old link of {name} stops working.", seat), () => issue(seat.name, change("POST", `${route}/token`)));
  const revoke = () => confirmFirst(t("Revoke"), t("{name} loses the seat. The characters stay.", seat), () => change("DELETE", route).then(thenSeats));
  return html`
    <li>
      <span><b>${seat.name}</b> <small>${present.length ? namesOf(present) : term("role", seat.role)}</small></span>
      <span class="buttons">
        <${Button} kind="quiet" onClick=${edit}>${t("Edit")}<//>
        ${seat.role !== "gm" && html`<${Button} kind="quiet" onClick=${() => viewAs(seat)}>${t("See as them")}<//>`}
        <${Button} kind="quiet" onClick=${renew}>${t("New link")}<//>
        <${Button} kind="quiet danger" onClick=${revoke}>${t("Revoke")}<//>
      </span>
    </li>
  `;
}

export function Seats() {
  const [values, setValues] = useState({ role: "player" });
  const others = state.table.seats.filter((seat) => seat.id !== state.table.you.id);
  const fields = [
    others.length > 0 && heading(t("Someone new")),
    text("name", t("Name"), { required: true }),
    select("role", t("Role"), ["player", "spectator", "gm", "bot"].map((role) => [role, term("role", role)])),
    values.role === "player" && characters(),
    values.role === "player" && heroField(values),
  ];
  const invite = () => issue(values.name, seating("POST", "/seats", { ...values, characters: values.role === "player" ? values.characters : [] }));
  return html`
    <${Dialog} title=${t("Invite")} onSubmit=${invite} footer=${html`<${Button} type="submit" kind="primary">${t("Make the link")}<//>`}>
      ${others.length > 0 && html`<ul class="notes">${others.map((seat) => html`<${Seat} key=${seat.id} seat=${seat} />`)}</ul>`}
      <${Fields} fields=${fields} values=${values} onChange=${setValues} />
    <//>
  `;
}
