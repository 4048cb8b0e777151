// The form for a new game: who plays, and what.
import { fetched } from "../core/api.js";
import { button, field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closeSheet, openSheet } from "../core/sheet.js";
import { putOnTable } from "../core/taps.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { rulesChooser } from "./house-rules.js";

/** @import { Child } from "../core/dom.js" */

export const newGameSheet = () => openSheet("New game", newGameForm(), { form: true });

/** @returns {() => Child} */
export function newGameForm() {
  const [form, sets] = [fetched("/api/new-game"), fetched("/api/rule-sets")];
  /** @type {(() => Child) | undefined} */
  let view;
  return () => {
    if (form.value && sets.value)
      view ??= filledForm(form.value, rulesChooser(form.value.rules, sets));
    return view?.();
  };
}

/** @param {Sent.NewGame} form @param {ReturnType<typeof rulesChooser>} rules */
function filledForm({ remembered, seats: last, most_players, warning }, rules) {
  const blank = () => ({ name: "", team: 0, meld: "" });
  const seats = last.length ? last : [blank(), blank()];
  const taken = () => seats.filter((seat) => seat.name.trim());
  /** @type {{first: string, focus: Sent.Seat | null}} */
  const own = { first: "", focus: null };

  /** @param {string} name */
  function toggle(name) {
    const seat = seats.find((each) => each.name === name);
    const free = seats.find((each) => !each.name.trim());
    if (seat) seats.splice(seats.indexOf(seat), 1, ...(seats.length > 2 ? [] : [blank()]));
    else if (free) free.name = name;
    else if (seats.length < most_players) seats.push({ ...blank(), name });
  }

  /** Enter goes on to the next seat, and from an empty one starts the game. @param {number} place */
  function moveOn(place) {
    if (place + 1 === seats.length && seats.length < most_players) seats.push(blank());
    own.focus = seats[place + 1] ?? null;
  }

  /** @param {Sent.Seat} seat @param {number} place */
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

  async function start() {
    const first = Math.max(
      0,
      taken().findIndex((seat) => seat.name === own.first),
    );
    const playing = [...taken().slice(first), ...taken().slice(0, first)];
    const teams = [...new Set(playing.map((seat) => seat.team))].filter(Boolean);
    const started = await putOnTable("/api/games", {
      ...rules.chosen(),
      players: playing.map((seat) => seat.name),
      teams: teams.map((team) =>
        playing.filter((seat) => seat.team === team).map((seat) => seat.name),
      ),
      melds: Object.fromEntries(
        playing.filter((seat) => seat.meld.trim()).map((seat) => [seat.name, seat.meld]),
      ),
    });
    if (started) closeSheet();
  }

  /** @param {Sent.Remembered} person */
  const chip = ({ name, look }) =>
    button([badge(look), named(name)], () => toggle(name), {
      class: "who",
      "aria-pressed": seats.some((seat) => seat.name === name),
    });
  return () => {
    /** @type {[string, string][]} */
    const starters = taken().map(({ name }) => [name, name]);
    const first = starters.find(([name]) => name === own.first)?.[0] ?? starters[0]?.[0];
    return el(
      "form.new-game",
      { onsubmit: start },
      warning && el("p.warning", {}, warning),
      el(
        "fieldset",
        {},
        el("legend", {}, "Who is playing?"),
        remembered.length > 0 && el("div.buttons.choices", {}, remembered.map(chip)),
        el(
          "div.seats",
          {},
          seats.map(nameField),
          seats.length < most_players && button("Add a player", () => moveOn(seats.length - 1)),
        ),
        starters.length > 1 &&
          el(
            "label.setting",
            {},
            "Who starts",
            select(starters, first, (first) => Object.assign(own, { first })),
          ),
      ),
      rules.view(teamsAndMelds(taken())),
      el("button.main.start", {}, "Start the game"),
    );
  };
}

/** @param {Sent.Seat[]} seats */
function teamsAndMelds(seats) {
  /** @type {[string, string][]} */
  const teams = Array.from({ length: 7 }, (_, team) => [
    String(team),
    team ? `Team ${team}` : "No team",
  ]);
  /** @param {Sent.Seat} seat */
  const row = (seat) =>
    el(
      "div.own-rules",
      {},
      named(seat.name),
      select(teams, String(seat.team), (team) => Object.assign(seat, { team: Number(team) }), {
        "aria-label": `Team of ${seat.name}`,
      }),
      field(seat.meld, (meld) => Object.assign(seat, { meld }), {
        "aria-label": `Meld for ${seat.name}`,
        placeholder: "Own meld",
        inputmode: "numeric",
      }),
    );
  const inUse = seats.some((seat) => seat.team || seat.meld);
  return el(
    "details",
    {},
    el("summary", {}, "Teams, and help for a child", inUse && el("span.note", {}, " In use")),
    el(
      "div.stack",
      {},
      el(
        "p.note",
        {},
        "A team shares one total. A child may need fewer points to get on the board. For a head start, tap their name in the game.",
      ),
      seats.map(row),
    ),
  );
}
