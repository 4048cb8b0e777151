// After the game: the winner, the awards, the race, and a word on each player.
import { fetched } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { putOnTable } from "../core/taps.js";
import { figure, named } from "../core/words.js";
import { badge } from "../parts/badge.js";
import { plot } from "../parts/plot.js";
import { newGameSheet } from "../sheets/new-game.js";
import { nightsSheet } from "../sheets/nights.js";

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

  /** @param {Sent.AwardView} award */
  const award = ({ name, look, title, reason }) =>
    el(
      "li",
      {},
      badge(look),
      el("div", {}, el("b", {}, title, ": ", named(name)), el("p.note", {}, reason)),
    );
  const next = [
    button("Rematch", rematch, { class: "main" }),
    button("New game", newGameSheet),
    state().family && button("Tonight's tally", nightsSheet),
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
    mayPlay() && !state().demo && el("div.buttons", {}, next),
    !open && el("ul.awards", { "aria-label": "Awards" }, reviewOf(game)?.awards.map(award)),
  );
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
    plot("The race", rounds, lines, review.by_rounds ? 1 : review.target),
    el("div.portraits", {}, review.players.map(portrait)),
  );
}

/** @param {Sent.Portrait} player */
function portrait(player) {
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
    player.portrait && el("p", {}, player.portrait),
    el(
      "dl.facts",
      {},
      Object.entries(facts).map(
        ([name, value]) =>
          value !== null && el("div", {}, el("dt", {}, name), el("dd", {}, figure(value))),
      ),
    ),
    el("p.note", {}, player.luck, " ", player.nerve),
  );
}
