// The turn in play. The picture gives up room to news and questions, so nothing is covered and
// the buttons under it stay put.
import { photoOnItsWay } from "../camera/photo.js";
import { hasPicture, picture } from "../camera/picture.js";
import { cameraNotes, cameraTools, isWatching } from "../camera/tools.js";
import { attempt } from "../core/api.js";
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { tap } from "../core/taps.js";
import { figure, named } from "../core/words.js";
import { badge, hue } from "../parts/badge.js";
import { mendDie } from "../sheets/mend.js";
import { edit, editsFromNow } from "../sheets/preview.js";
import { totalSheet } from "../sheets/total.js";
import { turnSheet, turnSheetIsOpen } from "../sheets/turn.js";
import { chancesBar } from "./chances.js";
import { changesBanner } from "./changes.js";
import { keypad, keypadIsOpen, keypadSwitch, typingHint } from "./keypad.js";
import { questionCard } from "./questions.js";
import { victory } from "./review.js";
import { keepButtons, throwRow } from "./throws.js";
import { bank, farkle, tapInOrder } from "./typing.js";

const EARLIER_THROWS = 3; // as many as fit in the picture's place

/** @param {Sent.GameView} game @param {Sent.TurnView} turn */
export const playerOf = ({ players }, turn) =>
  players.find((each) => each.id === turn.player) ?? players[0];

/** Rows for the few throws before the last. @param {Sent.ThrowView[]} throws */
export const earlierRows = (throws) =>
  throws.slice(-EARLIER_THROWS - 1, -1).map((thrown) => throwRow(thrown, null));

/** @param {Sent.GameView} game */
const isFar = ({ players, turn }) => players.some((each) => each.id === turn?.player && each.far);

/** @param {Sent.GameView} game */
const isComputers = ({ players, turn }) =>
  players.some((each) => each.id === turn?.player && each.computer);

/** @param {Sent.GameView} game */
export function felt(game) {
  const { turn } = game;
  const rows = turn
    ? [
        heading(game, turn),
        chancesBar(game),
        stage(game, turn),
        lastThrow(game, turn),
        outlook(game, turn),
        mayPlay() &&
          (isFar(game) || !isWatching() || keypadIsOpen()) &&
          keypad(game, isComputers(game)),
        mayPlay() && actions(game, turn),
        cameraTools(keypadSwitch()),
      ]
    : [victory(game, [lastThrow(game, null), banners(game), questionCard(game)])];
  return el(
    "section.felt.cloth",
    { class: !turn && "won", "aria-label": turn ? "This turn" : "The result" },
    rows,
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
export function heading(game, turn) {
  const { look } = playerOf(game, turn);
  return el(
    "div.heading",
    { class: hue(look) },
    badge(look),
    el(
      "div",
      {},
      el("h2", { style: { "--letters": turn.name.length } }, named(turn.name)),
      el("p.note", {}, turn.goal),
    ),
    el("p.stake", {}, el("b", {}, figure(turn.points)), el("span.note", {}, "at stake")),
    el("i.meter", {
      class: turn.progress === null && "idle",
      style: { "--share": turn.progress ?? 0 },
    }),
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
function stage(game, turn) {
  const sight = photoOnItsWay() ?? (hasPicture() && picture(false));
  return el(
    "div.stage",
    { class: !sight && "blind" },
    el(
      "div.news",
      {},
      cameraNotes().map((note) => el("p.banner.notice", {}, note)),
      isWatching() && game.far_seat && el("p.banner.notice.far", {}, game.far_seat),
      banners(game),
      state().demo && turn.sprung && el("p.banner.notice", {}, turn.sprung),
      coachsReason(turn),
    ),
    el(
      "div.scene",
      {},
      el("div.sight", {}, sight || earlierThrows(game, turn)),
      questionCard(game),
    ),
  );
}

/** @param {Sent.TurnInPlay} turn */
export const coachsReason = ({ advice }) =>
  advice?.reason && el("p.banner.notice.reason", {}, advice.reason);

/** The turn so far, shown where there is no picture. @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
function earlierThrows(game, turn) {
  const { throws } = (!turn.throws.length && !turn.sprung && game.last_turn) || turn;
  const rows = earlierRows(throws);
  const typed = mayPlay() && !isWatching() && !isComputers(game);
  const hint = typed && !game.last_turn && "Throw, then tap each die's face.";
  return el(
    "div.so-far",
    {},
    rows.length ? rows : el("p.note", {}, turn.sprung ?? (!turn.throws.length && hint)),
  );
}

/** @param {Sent.GameView} game */
export function banners(game) {
  /** @param {Sent.Banner} banner */
  const one = ({ kind, text, choices }) =>
    el(
      "p.banner",
      { key: kind + (kind === "notice" ? text.slice(0, 9) : text), class: kind },
      el("span", {}, text),
      mayPlay() &&
        choices.map((each) =>
          button(each.label, () => (each.tap.move ? edit : tap)(each.tap), { class: "small" }),
        ),
    );
  const changes = !turnSheetIsOpen() && changesBanner(game);
  return el("div.banners", {}, changes, game.banners.map(one));
}

/** The newest throw, even of a turn that has ended, so that it can be put right. @param {Sent.GameView} game @param {Sent.TurnInPlay | null} turn */
export function lastThrow(game, turn) {
  if (game.landed) return el("div.last", {}, throwRow(game.landed, null), el("div.keeps"));
  const shown = turn?.throws.length ? turn : game.last_turn;
  const thrown = shown?.throws.at(-1);
  if (!shown || !thrown) return el("div.last");
  const [handOver, current, first] = [thrown.hand_over, shown === turn, shown.move];
  const check = current && turn?.to_check;
  const mending = [
    check && button("Check", () => attempt("/api/check", { move: check }), { class: "main small" }),
    current && keepButtons(thrown, tapInOrder),
    handOver && button(handOver.label, () => edit(handOver.tap), { class: "small" }),
    first &&
      shown.throws.length > 1 &&
      button("Earlier throws", () => turnSheet(first), { class: "small roomy" }),
  ];
  // A computer's dice are never misread.
  const mends =
    mayPlay() && !game.players.some((each) => each.id === shown.player && each.computer);
  const whole = first && button("The whole turn", () => turnSheet(first));
  return el(
    "div.last",
    { class: turn && !current && "ended" },
    throwRow(thrown, mends ? (place) => mendDie(thrown, place, editsFromNow(), whole) : null),
    el(
      "div.keeps",
      {},
      !current && el("span.note", {}, named(shown.name), "'s last throw"),
      mends && mending,
    ),
  );
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
export function outlook(game, { next_throw, odds, advice, offer }) {
  const onOffer = offer && !mayPlay() ? `Springboard: ${offer}. ` : "";
  const next = isComputers(game) ? "The computer is playing." : `${next_throw}.`;
  const { headline, note } = typingHint(game) ?? {
    headline: advice ? `Coach: ${advice.headline}` : next,
    note: onOffer + odds,
  };
  return el("div.outlook", {}, el("p", {}, el("b", {}, headline), el("span.note", {}, ` ${note}`)));
}

/** @param {Sent.GameView} game @param {Sent.TurnInPlay} turn */
function actions(game, turn) {
  const springboard = [el("span", {}, "Springboard"), turn.offer && el("small", {}, turn.offer)];
  return el(
    "div.actions",
    { class: !game.rules.most_left && "three", inert: isComputers(game) },
    steadyButton(turn.bank_label, !turn.why_not_bank, bank, {
      id: "bank",
      class: turn.bank_scores && "main",
      title: turn.why_not_bank,
    }),
    button("Farkle", farkle),
    steadyButton("Total", !turn.why_not_total, totalSheet, { title: turn.why_not_total }),
    game.rules.most_left > 0 &&
      steadyButton(springboard, turn.offer, () => tapInOrder({ do: "springboard" }), {
        title:
          !turn.offer &&
          "A springboard is offered after a bank, to the next player if they are on the board.",
        class: ["springboard", turn.offer && "main"],
      }),
  );
}
