// The form for a new game: what is played, by whom, and with what to keep the score.

import { sourceChooser } from "../camera/source.js";
import { fetched } from "../core/api.js";
import { button, field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { last } from "../core/lists.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { dragHandle, isLifted } from "../parts/dragging.js";
import { computerName, strengthChooser } from "./computers.js";
import { rulesChooser } from "./house-rules.js";
import { profileSheet } from "./profile.js";

/** @import { Child } from "../core/dom.js" */

/** @typedef {Sent.SeatView & {key: number, team: number}} Seat a team of 0 is none */

const MOST_TEAMS = 6; // of two, at the fullest table

export const newGameSheet = () => openSheet("New game", newGameForm(), { form: true });

/** @returns {() => Child} */
export function newGameForm() {
  const [form, sets] = [fetched("/api/new-game"), fetched("/api/rule-sets")];
  /** @type {(() => Child) | undefined} */
  let view;
  const after = state().game?.id ?? "";
  return () => {
    if (form.value && sets.value)
      view ??= filledForm(form.value, rulesChooser(form.value.rules, sets), after);
    return view?.();
  };
}

/** @param {Sent.NewGame} form @param {ReturnType<typeof rulesChooser>} rules @param {string} after the game that was on the table */
function filledForm({ remembered, seats: before, most_players }, rules, after) {
  let made = 0;
  const source = sourceChooser();
  /** @returns {Seat} */
  const blank = () => ({ name: "", team: 0, computer: null, key: made++ });
  const seats = before.length
    ? before.map((seat) => ({ ...blank(), ...seat }))
    : [blank(), blank()];
  const profiles = new Map(remembered.map((each) => [each.name.toLowerCase(), each]));
  const taken = () => seats.filter((seat) => seat.name.trim());
  /** @type {{after: string, focus: Sent.SeatView | null}} */
  const own = { after, focus: null };

  /** @param {string} name */
  function toggle(name) {
    const seat = seats.find((each) => each.name === name);
    const free = seats.find((each) => !each.name.trim() && !each.computer);
    if (seat) vacate(seat);
    else if (free) free.name = name;
    else if (seats.length < most_players) seats.push({ ...blank(), name });
  }

  /** @param {typeof seats[0]} seat */
  function vacate(seat) {
    seats.splice(seats.indexOf(seat), 1, ...(seats.length > 2 ? [] : [blank()]));
  }

  /** Seats a computer in the last empty seat, unless that is the only one left for a person. */
  function addComputer() {
    const people = seats.filter((each) => !each.computer);
    const free = people.length > 1 && last(people, (each) => !each.name.trim());
    const own = { name: computerName(seats), computer: /** @type {const} */ ("medium") };
    if (free) Object.assign(free, own);
    else seats.push({ ...blank(), ...own });
  }

  /** Enter goes on to the next seat, and from an empty one starts the game. @param {number} place */
  function moveOn(place) {
    if (place + 1 === seats.length && seats.length < most_players) seats.push(blank());
    own.focus = seats[place + 1] ?? null;
  }

  /** @param {Sent.SeatView} seat @param {number} place */
  const nameField = (seat, place) =>
    field(seat.name, (name) => Object.assign(seat, { name }), {
      "aria-label": `Player ${place + 1}`,
      placeholder: `Player ${place + 1}`,
      autocapitalize: "words",
      onkeydown: (/** @type {KeyboardEvent} */ event) => {
        if (event.key !== "Enter" || event.isComposing || !seat.name.trim()) return;
        event.preventDefault();
        moveOn(place);
      },
      ondraw: (/** @type {HTMLElement} */ input) => {
        if (own.focus !== seat) return;
        own.focus = null;
        input.focus();
      },
    });

  /** @param {typeof seats[0]} seat @param {number} place */
  function row(seat, place) {
    const name = seat.name.trim();
    const summary = profiles.get(name.toLowerCase())?.summary;
    const open = () => profileSheet(name, (saved) => profiles.set(name.toLowerCase(), saved));
    return el(
      "li",
      { key: seat.key, class: isLifted(seat) && "lifted" },
      dragHandle(seats, seat, `Move ${name || `seat ${place + 1}`}`),
      nameField(seat, place),
      seat.computer
        ? [
            button("Remove", () => vacate(seat), {
              class: "small",
              "aria-label": `Remove ${name}`,
            }),
            el("label.note.strength", {}, "A computer that plays", strengthChooser(seat)),
          ]
        : [
            name && button("Profile", open, { class: "small", "aria-label": `Profile of ${name}` }),
            summary && el("p.note", {}, summary),
          ],
    );
  }

  function shuffle() {
    const left = taken();
    seats.splice(0, seats.length, ...seats.filter((seat) => !left.includes(seat)));
    while (left.length) seats.unshift(...left.splice(Math.floor(Math.random() * left.length), 1));
  }

  async function start() {
    if (!(await rules.saveIfNamed())) return;
    const teams = [...new Set(taken().map((seat) => taken().length > 2 && seat.team))].filter(
      Boolean,
    );
    const names = (/** @type {Seat[]} */ some) => some.map((seat) => seat.name);
    const started = await putOnTable("/api/games", {
      ...rules.chosen(),
      players: names(taken()),
      teams: teams.map((team) => names(taken().filter((seat) => seat.team === team))),
      computers: Object.fromEntries(
        taken().flatMap(({ name, computer }) => (computer ? [[name, computer]] : [])),
      ),
      profiles: true,
      after: own.after,
    });
    if (!started) return;
    closeSheet();
    await source.apply();
  }

  function overtaken() {
    const id = state().game?.id ?? "";
    const anyway = () => Object.assign(own, { after: id });
    return (
      id !== own.after && [
        el("p.warning", {}, "The game on the table has changed since this form was opened."),
        button("Start this one in its place anyway", () => anyway() && start()),
      ]
    );
  }

  /** @param {Sent.ProfileView} person */
  const chip = ({ name, look }) =>
    button([badge(look), named(name)], () => toggle(name), {
      class: "who",
      "aria-pressed": seats.some((seat) => seat.name === name),
    });
  return () =>
    el(
      "form.new-game",
      { onsubmit: start },
      rules.view(),
      el(
        "fieldset",
        {},
        el("legend", {}, "Who is playing?"),
        remembered.length > 0 && el("div.buttons.choices", {}, remembered.map(chip)),
        el("ol.seats", { "aria-label": "Seats" }, seats.map(row)),
        el(
          "div.buttons",
          {},
          seats.length < most_players && button("Add a player", () => moveOn(seats.length - 1)),
          seats.length < most_players && button("Add a computer", addComputer),
          taken().length > 1 && button("Shuffle", shuffle, { "data-repeats": true }),
        ),
        el("p.note", {}, "The top seat starts. Drag ↕ to match the table."),
        taken().length > 2 && teamChoices(taken()),
      ),
      source.view(),
      overtaken(),
      el("button.main.start", {}, "Start the game"),
    );
}

/** @param {Seat[]} seats */
function teamChoices(seats) {
  /** @type {[string, string][]} */
  const teams = Array.from({ length: MOST_TEAMS + 1 }, (_, team) => [
    String(team),
    team ? `Team ${team}` : "No team",
  ]);
  /** @param {Seat} seat */
  const row = (seat) =>
    el(
      "label.setting",
      {},
      named(seat.name),
      select(teams, String(seat.team), (team) => Object.assign(seat, { team: Number(team) }), {
        "aria-label": `Team of ${seat.name}`,
      }),
    );
  return el(
    "details",
    {},
    el("summary", {}, "Teams", seats.some((seat) => seat.team) && el("span.note", {}, " In use")),
    el("div.stack", {}, el("p.note", {}, "A team shares one total."), seats.map(row)),
  );
}
