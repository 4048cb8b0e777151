// What an edit has changed. It is said in one place: on the turn's sheet, or else on the felt.
import { el } from "../core/dom.js";
import { sheetIsOpen } from "../core/sheet.js";

/** @param {Sent.GameView} game */
export const changesBanner = ({ changes }) =>
  changes.length > 0 && el("p.banner.changes", {}, changes.join(". "));

/** On a phone the scorepad lies below the totals, so the page goes back up to them. */
export function showChanges() {
  requestAnimationFrame(() => {
    const banner = document.querySelector(".changes");
    if (!banner || sheetIsOpen()) return;
    scrollTo(0, 0);
    banner.scrollIntoView({ block: "nearest" });
  });
}
