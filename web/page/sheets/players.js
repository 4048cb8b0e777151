// The players of this game: their turn, totals, names and seats.
import { ask } from "../core/api.js";
import { button, choices, field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { tapsFromNow } from "../core/taps.js";
import { named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { computerName, STRENGTHS } from "./computers.js";
import { choiceButton } from "./mend.js";
import { playerPage } from "./player-page.js";
import { profileSheet } from "./profile.js";
import { pointsField, pointsIn } from "./total.js";

/** @type {[string, string][]} */
const PLAYED_BY = [["", "A person"]];
for (const [strength] of STRENGTHS) PLAYED_BY.push([strength, `A computer, ${strength}`]);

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
        el("h3", {}, "A bonus, a fine or a correction"),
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
    !player.computer && button("Profile: meld, head start, coach", () => profileSheet(player.name)),
    !player.computer &&
      state().family &&
      button(["All of ", named(player.name), "'s games"], () => playerPage(player.name)),
  ]);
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
      button(doing, () => tap(left ? { do: "join", name } : { do: "leave", player: id }), {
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
