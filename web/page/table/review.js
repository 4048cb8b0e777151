// After the game: the winner, the portraits, and the turning points.
import { fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { badge } from "../parts/badge.js";
import { newGameSheet } from "../sheets/new-game.js";
import { nightsSheet } from "../sheets/nights.js";
import { revealSheet } from "../sheets/reveal.js";
import { turnSheet } from "../sheets/turn.js";
import { demoButtons } from "./demo.js";
import { familyLine, portraits } from "./portraits.js";
import { asks } from "./questions.js";
import { sharePicture } from "./result-picture.js";
import { turningPoints } from "./turning-points.js";

/** @type {{of: string, box: ReturnType<typeof fetched>} | null} */
let asked = null;

/** @param {Sent.GameView} game @returns {Sent.ReviewView | null} */
export function reviewOf({ id, revision }) {
  if (asked?.of !== id + revision)
    asked = { of: id + revision, box: fetched(`/api/games/${id}/review`) };
  return asked.box.value;
}

/** @param {Sent.GameView} game @param {import("../core/dom.js").Child} news and any question */
export function victory(game, news) {
  const open = game.questions.length + game.more_questions;
  const doubt = `${open > 1 ? `${open} questions are` : "A question is"} still open, so this may change.`;
  const rematch = () => putOnTable(`/api/games/${game.id}/rematch`, {});

  const playOn = () => putOnTable(`/api/games/${game.id}/play-on`, {});
  const review = reviewOf(game);
  const next = [
    game.for_place === 1 && button("Rematch", rematch, { class: "main" }),
    game.play_on && button(game.play_on, playOn),
    button("New game", newGameSheet),
    state().family && review && button("Show each player", () => revealSheet(game.id, review)),
    state().family && button("Tonight's tally", nightsSheet),
    review && button("Share a picture", () => sharePicture(game, review)),
  ];
  return el(
    "div.victory",
    { class: asks(game) && "asks" },
    el(
      "div.winners",
      {},
      game.players.map((each) => each.won && badge(each.look)),
    ),
    el("h2", {}, game.result),
    open > 0 && el("p", {}, doubt),
    news,
    mayPlay() && el("div.buttons", {}, state().demo ? demoButtons() : next),
    !open && review && familyLine(review.players),
  );
}

/** @param {Sent.GameView} game */
export function afterwards(game) {
  const review = game.result && reviewOf(game);
  return review && reviewCard(review, (move) => turnSheet(move, true));
}

/** @param {Sent.ReviewView} review @param {(move: number) => any} open shows a turn */
export const reviewCard = (review, open) =>
  el(
    "section.review.card",
    { "aria-label": "After the game" },
    portraits(review),
    turningPoints(review, open),
  );
