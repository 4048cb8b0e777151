// The players of this game: their turn, totals, names and seats.
import { ask } from "../core/api.js";
import { button, choices, field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closeSheets, closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { tap as tapNow, tapsFromNow } from "../core/taps.js";
import { figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { pointsForm } from "../parts/number-pad.js";
import { computerName, STRENGTHS } from "./computers.js";
import { choiceButton } from "./mend.js";
import { turnNoteSheet } from "./notes.js";
import { playerPage } from "./player-page.js";
import { profileSheet } from "./profile.js";

/** @type {[string, string][]} */
const SIGNS = [
  ["1", "Add"],
  ["-1", "Take off"],
];
/** @type {[string, string][]} */
const PLAYED_BY = [["", "A person"]];
for (const [strength] of STRENGTHS) PLAYED_BY.push([strength, `A computer, ${strength}`]);

/** What a tap on a name opens. @param {Sent.PlayerView} player */
export function playerSheet(player) {
  const [taps, { name, average, computer }, { family, game }] = [tapsFromNow(), player, state()];
  openSheet(name, () => [
    el("p", {}, `${player.needs}.`, average !== null && ` The average turn is ${figure(average)}.`),
    el(
      "div.stack",
      {},
      !computer &&
        family &&
        game &&
        button(["A note about ", named(name)], () => turnNoteSheet(name, game.id)),
      player.turn_choices.map((each) => choiceButton(each, taps)),
      state().game?.turn && button("Add or take off points", () => adjustSheet(player)),
      !computer && button("Profile: head start, coach and more", () => profileSheet(name)),
      !computer && family && button(["All of ", named(name), "'s games"], () => playerPage(name)),
    ),
  ]);
}

/** A bonus, a fine or a correction. @param {Sent.PlayerView} player */
function adjustSheet({ id, name }) {
  const [taps, change] = [tapsFromNow(), { sign: "1" }];
  const form = pointsForm((points) =>
    taps({ do: "adjust", player: id, points: points * Number(change.sign) }),
  );
  openSheet(`${name}'s total`, () => [
    choices(SIGNS, change.sign, (sign) => Object.assign(change, { sign })),
    form(),
  ]);
}

/** Points that are at stake would go with a player, so they are asked about. @param {Sent.PlayerView} player @param {(move: Sent.Tap) => Promise<boolean>} taps */
async function leave({ id, name }, taps) {
  const turn = state().game?.turn;
  /** @type {Sent.LeaveTap} */
  const leaving = { do: "leave", player: id };
  if (turn?.player !== id || !turn.points) return taps(leaving);
  const seen = tapsFromNow();
  const bank = async () =>
    (await seen({ do: "bank" })) && (state().game?.turn ? tapNow(leaving) : closeSheets());
  const lose = closing(() => seen(leaving));
  const view = () =>
    el(
      "div.stack",
      {},
      turn.bank_scores && button("Bank them, and leave", closing(bank), { class: "main" }),
      button("Leave without them", lose),
    );
  openSheet(`${name} has ${figure(turn.points)} points at stake`, view, { over: true });
}

export function playersSheet() {
  const joining = { name: "", after: "", teammate: "", computer: "" };
  const tap = tapsFromNow();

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
      button("Profile", () => profileSheet(name), {
        class: "small",
        disabled: Boolean(player.computer),
        "aria-label": `Profile of ${name}`,
      }),
      button(doing, () => (left ? tap({ do: "join", name }) : leave(player, tap)), {
        class: "small leave",
        "aria-label": `${doing}: ${name}`,
      }),
    );
  }

  async function join() {
    const { after, teammate } = joining;
    const computer = STRENGTHS.find(([each]) => each === joining.computer)?.[0];
    const name = joining.name || (computer ? computerName(state().game?.players ?? []) : "");
    /** @type {Sent.ProfileView | null} a guest's phone may not see it */
    const profile = await ask(`/api/profile?name=${encodeURIComponent(name)}`).catch(() => null);
    const seat = { after: Number(after) || null, teammate: Number(teammate) || null, computer };
    if (await tap({ do: "join", name, ...seat, meld: profile?.meld, points: profile?.head_start }))
      Object.assign(joining, { name: "", after: "", teammate: "", computer: "" });
  }

  /** @param {string} label @param {"after" | "teammate"} what @param {string} usual */
  function beside(label, what, usual) {
    /** @type {[string, string][]} */
    const others = (state().game?.players ?? []).map(({ id, name }) => [String(id), name]);
    const chosen = (/** @type {string} */ id) => Object.assign(joining, { [what]: id });
    return el("label.setting", {}, label, select([["", usual], ...others], joining[what], chosen));
  }

  const playedBy = (/** @type {string} */ computer) => Object.assign(joining, { computer });
  const view = () => [
    el("div.stack", {}, state().game?.players.map(row)),
    el(
      "form.stack",
      { onsubmit: join },
      el(
        "label",
        {},
        "Someone joins late",
        field(joining.name, (name) => Object.assign(joining, { name })),
      ),
      beside("Sits after", "after", "The last seat"),
      beside("In a team with", "teammate", "Nobody"),
      el("label.setting", {}, "Played by", select(PLAYED_BY, joining.computer, playedBy)),
      el("button", {}, "Join"),
    ),
  ];
  openSheet("Players", view, { form: true });
}
