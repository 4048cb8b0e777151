// After the game: the winner, a sentence for each player, and the race.
import { fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { factList } from "../parts/facts.js";
import { plot } from "../parts/plot.js";
import { newGameSheet } from "../sheets/new-game.js";
import { nightsSheet } from "../sheets/nights.js";
import { turnSheet } from "../sheets/turn.js";
import { demoButtons } from "./demo.js";
import { sharePicture } from "./result-picture.js";
import { turningPoints } from "./turning-points.js";

/** @type {{of: string, box: ReturnType<typeof fetched>} | null} */
let asked = null;

/** @param {Sent.GameView} game @returns {Sent.ReviewView | null} */
function reviewOf({ id, revision }) {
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
    state().family && button("Tonight's tally", nightsSheet),
    review && button("Share a picture", () => sharePicture(game, review)),
  ];
  return el(
    "div.victory",
    {},
    el(
      "div.winners",
      {},
      game.players.map((each) => each.won && badge(each.look)),
    ),
    el("h2", {}, game.result),
    open > 0 && el("p", {}, doubt),
    news,
    mayPlay() && el("div.buttons", {}, state().demo ? demoButtons() : next),
    !open && review && sentences(review),
  );
}

/** @param {Sent.ReviewView} review */
export function sentences({ players }) {
  /** @param {Sent.Portrait} player */
  const one = ({ look, place, title, sentence }) =>
    el(
      "li",
      {},
      badge(look),
      el("div", {}, el("b", {}, place, title && `: ${title}`), el("p.note", {}, sentence)),
    );
  return el("ul.awards", { "aria-label": "Each player's game" }, players.map(one));
}

/** @param {Sent.GameView} game */
export function afterwards(game) {
  const review = game.result && reviewOf(game);
  if (!review) return null;
  const lines = review.players.map(({ name, look, race }) => ({ name, look, values: race }));
  const rounds = lines[0].values.map((_, round) => String(round));
  return el(
    "section.review.card",
    { "aria-label": "After the game" },
    rounds.length > 2 && plot("The race", rounds, lines, review.by_rounds ? 1 : review.target),
    turningPoints(review, (move) => turnSheet(move, true)),
    el("div.portraits", {}, review.players.map(portrait)),
  );
}

/** @param {Sent.Portrait} player */
export function portrait(player) {
  const facts = {
    "Best turn": player.best_turn,
    Farkles: player.farkles,
    "Lost to greed": player.lost_to_greed,
    Springboards: player.springboards,
  };
  return el(
    "div.stack",
    {},
    el("h3.who", {}, badge(player.look), named(player.name)),
    factList(
      Object.entries(facts).flatMap(([name, value]) =>
        value === null ? [] : [[name, figure(value)]],
      ),
    ),
    player.account.length > 0 &&
      factList(player.account, { class: "account", "aria-label": "Their chance of winning" }),
    el("p.note", {}, player.luck, " ", player.nerve),
  );
}
