// The one message on the felt: the weightiest of those that are true.
import { cameraTrouble, isWatching } from "../camera/tools.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { edit } from "../sheets/preview.js";
import { turnSheetIsOpen } from "../sheets/turn.js";
import { callerOffer } from "../sound/offer.js";
import { changesBanner } from "./changes.js";

/** @param {string | null | false | undefined} text */
const notice = (text) => text && el("p.banner.notice", { key: "notice" }, text);

/** @param {Sent.Banner} banner */
const banner = ({ kind, text, choices }) =>
  el(
    "p.banner",
    { key: kind === "notice" ? kind : text, class: kind },
    el("span", {}, text),
    mayPlay() &&
      choices.map((each) => button(each.label, () => edit(each.tap), { class: "small" })),
  );

/** @param {Sent.GameView} game */
export function message(game) {
  const isNotice = (/** @type {Sent.Banner} */ each) => each.kind === "notice";
  const all = [
    game.turn && notice(state().camera.warning),
    !turnSheetIsOpen() && changesBanner(game),
    game.turn && notice(cameraTrouble()),
    ...game.banners.filter(isNotice).map(banner),
    isWatching() && notice(game.far_seat),
    callerOffer(game),
    ...game.banners.map(banner),
    game.turn && notice(state().camera.advice[0]),
  ];
  return el("div.banners", {}, all.find(Boolean));
}
