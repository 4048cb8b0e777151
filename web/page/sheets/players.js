// The players of this game: their turn, totals, names and coach.
import { attempt } from "../core/api.js";
import { button, checkbox, choices, field } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { send, tapsFromNow } from "../core/taps.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { choiceButton } from "./mend.js";
import { playerPage } from "./player-page.js";
import { pointsField, pointsIn } from "./total.js";

/** @param {Sent.PlayerView} player */
const coachSwitch = ({ id, name, coached }) =>
  checkbox(["Coach", el("span.unseen", {}, ` ${name}`)], coached, (on) =>
    attempt("/api/coach", { player: id, on }),
  );

/** What a tap on a name opens. @param {Sent.PlayerView} player */
export function playerSheet(player) {
  const [taps, change] = [tapsFromNow(), { text: "", sign: "1" }];
  const adjust = () =>
    taps({ do: "adjust", player: player.id, points: pointsIn(change.text) * Number(change.sign) });
  openSheet(player.name, () => [
    el(
      "div.stack",
      {},
      player.turn_choices.map((each) => choiceButton(each, taps)),
    ),
    state().game?.turn &&
      el(
        "form.stack",
        { onsubmit: closing(adjust) },
        el("h3", {}, "A head start, a fine or a correction"),
        choices(
          [
            ["1", "Add"],
            ["-1", "Take off"],
          ],
          change.sign,
          (sign) => Object.assign(change, { sign }),
        ),
        el(
          "div.inline",
          {},
          el(
            "label",
            {},
            "Points",
            pointsField(change.text, (text) => Object.assign(change, { text })),
          ),
          el("button", {}, "Change the total"),
        ),
      ),
    coachSwitch(state().game?.players.find((each) => each.id === player.id) ?? player),
    state().family &&
      button(["All of ", named(player.name), "'s games"], () => playerPage(player.name)),
  ]);
}

export function playersSheet() {
  const seen = /** @type {Sent.GameView} */ (state().game);
  const joining = { name: "" };
  const tap = async (/** @type {Sent.Tap} */ move) => (await send(move, seen)) === "done";

  /** @param {Sent.PlayerView} player */
  function row(player) {
    const { id, name, left } = player;
    const onchange = (/** @type {any} */ event) =>
      tap({ do: "rename", player: id, name: event.target.value });
    const doing = left ? "Rejoin" : "Leave";
    return el(
      "div.seat",
      { key: id },
      badge(player.look),
      el("input", { value: name, onchange, dir: "auto", "aria-label": `Name of ${name}` }),
      coachSwitch(player),
      button(doing, () => tap(left ? { do: "join", name } : { do: "leave", player: id }), {
        class: "small leave",
        "aria-label": `${doing}: ${name}`,
      }),
    );
  }

  async function join() {
    if (await tap({ do: "join", name: joining.name })) joining.name = "";
  }

  const view = () => [
    el("div.stack", {}, state().game?.players.map(row)),
    el(
      "form.inline",
      { onsubmit: join },
      el(
        "label",
        {},
        "Someone joins late",
        field(joining.name, (name) => Object.assign(joining, { name })),
      ),
      el("button", {}, "Join"),
    ),
  ];
  openSheet("Players and coach", view, { form: true });
}
