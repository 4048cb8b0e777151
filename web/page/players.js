// Renaming, joining and leaving, and who has the coach.
import { attempt, state, tap } from "./api.js";
import { button, checkbox, el, fill } from "./dom.js";
import { openSheet } from "./sheet.js";

export function playersSheet() {
  const body = openSheet("Players");
  const send = (move) => tap(move).then((done) => done && draw());

  function row(player) {
    const rename = () => tap({ do: "rename", player: player.id, name: name.value });
    const name = el("input", { value: player.name, maxlength: 40, dir: "auto", "aria-label": `Name of ${player.name}`, onchange: rename });
    const current = () => state.game.players.find((each) => each.id === player.id);
    const seat = player.left
      ? button("Rejoin", () => send({ do: "join", name: current().name }), { "aria-label": `Rejoin: ${player.name}` })
      : button("Leave", () => send({ do: "leave", player: player.id }), { "aria-label": `Leave: ${player.name}` });
    const coach = checkbox(["Coach", el("span.unseen", {}, ` ${player.name}`)], player.coached, (on) =>
      attempt("/api/coach", { player: player.id, on }),
    );
    return el("li", {}, name, coach, state.game.turn && seat);
  }

  function draw() {
    const newcomer = el("input", { maxlength: 40, dir: "auto", autocomplete: "off" });
    const join = (event) => {
      event.preventDefault();
      send({ do: "join", name: newcomer.value });
    };
    fill(
      body,
      el("ol.names.roomy", {}, state.game.players.map(row)),
      el("p.note", {}, "The coach shows the best keep, and whether to bank or roll, on that player's turns."),
      state.game.turn && el("form.inline", { onsubmit: join }, el("label", {}, "Someone joins late", newcomer), el("button", {}, "Join")),
    );
  }

  draw();
}
