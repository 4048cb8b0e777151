// The felt: whose turn it is, what is at stake, and what to do next.
import { state, tap } from "./api.js";
import { button, countDice, el, figure, fill, named, part } from "./dom.js";
import { enterDice, enterTotal, farkle } from "./keypad.js";
import { mendDie } from "./mend.js";
import { newGameSheet, rematch } from "./new-game.js";
import { questionCards } from "./questions.js";
import { throwRows } from "./throws.js";

let oddsShown = false;

/** @param {import("./api.js").Game} game @param {import("./api.js").Game | null} earlier what this screen showed */
export function drawTurn(game, earlier) {
  const { turn, last_turn: last } = game;
  // The throw that ended a turn stays up, to be checked, until the next is made.
  const shown = turn?.throws.length ? turn : last;
  const newest = shown?.throws.at(-1)?.move;
  const known = [earlier?.turn, earlier?.last_turn].flatMap((each) => each?.throws ?? []);
  const landed = earlier && !known.some((thrown) => thrown.move >= newest) ? newest : undefined;
  const lingering = last?.throws.some((thrown) => thrown.hand_over) && shown !== last;
  const throws = el(
    "div.play",
    {},
    lingering && lastTurn({ ...last, throws: last.throws.filter((thrown) => thrown.hand_over) }),
    shown !== turn && shown?.throws.length > 0 && lastTurn(shown, landed),
    turn?.sprung && el("p.aside", {}, `Springboard from ${figure(turn.sprung)}`),
    shown === turn && throwRows(turn, mendDie, landed),
    !shown && el("p.invitation", {}, `Throw ${countDice(game.rules.dice)} to begin.`),
  );
  fill(
    part("felt"),
    turn && heading(turn),
    el("div.banners", {}, game.banners.map((each) => banner(each, game, earlier)), turn?.offer && offer(turn)),
    game.changes.length > 0 && el("p.changes", {}, game.changes.join(". ")),
    questionCards(game),
    throws,
    turn?.advice && el("p.coach", {}, el("b", {}, `Coach: ${turn.advice.headline}`), " ", turn.advice.reason),
    turn ? actions(game) : afterwards(game),
  );
  throws.scrollTop = throws.scrollHeight;
}

/** @returns {[string, number]} how the turn stands, and the points that it is aiming at */
function goal({ points, to_pass, least_bank, short_by, on_board }) {
  if (to_pass >= Math.max(least_bank, 1)) {
    return [points < to_pass ? `${figure(to_pass - points)} more to take the lead` : "Enough to take the lead", to_pass];
  }
  if (short_by) return [`${figure(short_by)} more ${on_board ? "for a bank" : "to get on the board"}`, least_bank];
  return [on_board ? "On the board" : "Enough to get on the board", least_bank];
}

function heading(turn) {
  const [status, aim] = goal(turn);
  const meter = aim > 0 && el("progress", { value: turn.points, max: aim, "aria-hidden": true });
  return el(
    "div.heading",
    {},
    el("h2", { class: turn.name.length > 12 ? "long" : "" }, named(turn.name), el("small", {}, " to play")),
    el("p.stake", {}, el("b", {}, figure(turn.points)), el("small", {}, " at stake")),
    el("p.goal", {}, el("span", {}, status), meter),
  );
}

function lastTurn(turn, landed) {
  return el("div.over", {}, el("p.aside", {}, named(turn.name), "'s turn"), throwRows(turn, mendDie, landed));
}

function banner({ kind, text }, game, earlier) {
  const fresh = earlier && kind !== "notice" && !earlier.banners.some((each) => each.text === text);
  const ending = state.may_play && ["bank", "meld", "short", "farkle"].includes(kind);
  const undo = game.last_turn?.latest ? [{ label: "Undo", tap: { do: "undo" } }] : [];
  const mends = [...undo, ...(game.last_turn?.mends ?? [])];
  return el(
    `div.banner.${kind}`,
    { class: fresh ? "fresh" : "" },
    el("p", {}, text),
    ending && el("div.buttons", {}, mends.map((each) => button(each.label, () => tap(each.tap), { class: "small" }))),
  );
}

function offer(turn) {
  const take = state.may_play && button("Take it", () => tap({ do: "springboard" }), { class: "small" });
  return el("div.banner.springboard", {}, el("p", {}, turn.offer), take);
}

function actions(game) {
  const { turn } = game;
  const chance = `${Math.round(turn.farkle_chance * 100)}% chance of a farkle`;
  const toggle = () => {
    oddsShown = !oddsShown;
    drawTurn(game, game);
  };
  const springboard = turn.offer && turn.counts[0] < turn.dice && `, or the ${turn.counts[0]} left`;
  const next = turn.dice && [
    el("span", {}, turn.throws.length ? "Next: " : "Throw ", el("b", {}, countDice(turn.dice)), springboard),
    button(oddsShown ? chance : "Odds?", toggle, { class: "small", "aria-expanded": oddsShown, "data-key": "odds" }),
  ];
  const bank = turn.why_not_bank ? "Bank" : turn.short_by ? "Stop, no score" : `Bank ${figure(turn.points)}`;
  return el(
    "div.actions",
    {},
    el("p.next", {}, next),
    state.may_play &&
      el(
        "div.buttons",
        {},
        button(bank, () => tap({ do: "bank" }), {
          id: "bank",
          class: turn.short_by || turn.points < turn.to_pass ? "" : "main",
          disabled: Boolean(turn.why_not_bank),
          title: turn.why_not_bank,
          "data-key": "bank",
        }),
        button("Enter dice", () => enterDice()),
        !turn.begun && button("Total", enterTotal),
        button("Farkle", farkle),
      ),
  );
}

function afterwards(game) {
  const buttons = [button("Rematch", () => rematch(game), { class: "main" }), button("New game", newGameSheet)];
  return state.may_play && el("div.actions", {}, el("div.buttons", {}, buttons));
}
