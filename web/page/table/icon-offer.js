// Offers a desktop icon between games, until the offer is answered.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { mayPlay } from "../core/screen.js";

/** @param {boolean} wanted */
const answer = (wanted) => async () => {
  await attempt("/api/host/icon", { wanted });
  if (wanted && (await attempt("/api/state"))?.offers_icon === false)
    toast("Next time, double-click farklecam on the desktop.");
};

/** @param {Sent.State} state */
export const iconOffer = ({ offers_icon, game }) =>
  offers_icon &&
  mayPlay() &&
  !game?.turn &&
  el(
    "p.strip",
    {},
    el("span", {}, "Shall I put an icon on the desktop, for next time?"),
    button("Add the icon", answer(true), { class: "small" }),
    button("No thanks", answer(false), { class: "small" }),
  );
