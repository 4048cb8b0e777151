// The form that starts a game.
import { attempt, state } from "./api.js";
import { button, el, fill } from "./dom.js";
import { houseRules } from "./house-rules.js";
import { closing, openSheet } from "./sheet.js";

const MOST_PLAYERS = 12;

export async function newGameSheet() {
  const form = await newGameForm();
  if (form) openSheet("New game", form);
}

/** The same players and rules, and the next player starts. @param {import("./api.js").Game} game */
export function rematch({ players, rules }) {
  const [first, ...rest] = players.filter((player) => !player.left).map((player) => player.name);
  return attempt("/api/games", { rules: rules.key, house: rules.house, players: [...rest, first] });
}

export async function newGameForm() {
  const offered = await attempt("/api/rule-sets");
  if (!offered) return null;
  const last = state.game;
  const names = last ? last.players.filter((player) => !player.left).map((player) => player.name) : ["", ""];
  const list = el("ol.names");
  const starter = el("select");
  let picked = ""; // the name of who starts, or null to draw lots
  const rules = houseRules(offered, last?.rules);
  const given = () => names.map((name) => name.trim()).filter(Boolean);

  function drawStarter() {
    const seats = given().length ? given() : ["Player 1"];
    fill(starter, seats.map((name, seat) => el("option", { value: seat }, name)), el("option", { value: "draw" }, "Draw lots"));
    starter.selectedIndex = picked === null ? seats.length : Math.max(0, seats.indexOf(picked));
  }

  function drawNames() {
    fill(list, names.map(nameRow));
    add.hidden = names.length >= MOST_PLAYERS;
    drawStarter();
  }

  function nameRow(name, seat) {
    const input = el("input", {
      value: name,
      maxlength: 40,
      list: "known-names",
      autocomplete: "off",
      dir: "auto",
      placeholder: `Player ${seat + 1}`,
      "aria-label": `Player ${seat + 1}`,
      oninput: () => {
        names[seat] = input.value;
        drawStarter();
      },
      onkeydown: (event) => {
        // Enter moves on to the next name, and starts the game only from an empty one.
        if (event.key !== "Enter" || event.isComposing || !input.value.trim()) return;
        event.preventDefault();
        if (seat === names.length - 1) addPlayer();
        else list.querySelectorAll("input")[seat + 1].focus();
      },
    });
    const remove = () => {
      names.splice(seat, 1);
      drawNames();
    };
    return el("li", {}, input, names.length > 1 && button("✕", remove, { class: "quiet", "aria-label": `Remove player ${seat + 1}` }));
  }

  function addPlayer() {
    if (names.length < MOST_PLAYERS) names.push("");
    drawNames();
    list.lastChild.firstChild.focus();
  }

  function start() {
    const players = given();
    const first = starter.value === "draw" ? Math.floor(Math.random() * players.length) : Number(starter.value);
    return attempt("/api/games", { ...rules.chosen(), players: [...players.slice(first), ...players.slice(0, first)] });
  }

  const add = button("Add a player", addPlayer);
  starter.onchange = () => (picked = starter.value === "draw" ? null : given()[starter.value]);
  drawNames();
  return el(
    "form.new-game",
    { onsubmit: closing(start) },
    el(
      "fieldset",
      {},
      el("legend", {}, "Who is playing?"),
      list,
      el("datalist", { id: "known-names" }, offered.names.map((name) => el("option", { value: name }))),
      el("div.inline", {}, add, el("label", {}, "Who starts", starter)),
    ),
    rules.node,
    el("button.main.start", {}, "Start the game"),
  );
}
