// The new game's last question: a camera, or typing.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";
import { icon } from "../parts/icons.js";
import { stopFeeding } from "./feed.js";
import { placingSheet } from "./placing.js";

export function sourceChooser() {
  const hasCamera = () => state().camera.source !== "none";
  /** @type {{wanted: boolean | null}} */
  const own = { wanted: null };
  /** @param {string} label @param {boolean} wanted */
  const choice = (label, wanted) =>
    button([icon(wanted ? "camera" : "keys"), label], () => Object.assign(own, { wanted }), {
      "aria-pressed": wanted === (own.wanted ?? hasCamera()),
    });
  const view = () =>
    state().host &&
    el(
      "fieldset",
      {},
      el("legend", {}, "Camera, or type the scores?"),
      el("div.menu", {}, choice("Use a camera", true), choice("Type the scores", false)),
    );

  /** Once the game has started. */
  async function apply() {
    const { wanted } = own;
    if (wanted !== null && wanted !== hasCamera()) {
      stopFeeding();
      await attempt("/api/host/cameras", { camera: wanted ? "" : "none" });
      if (wanted) placingSheet();
    } else if (state().guide) placingSheet();
  }

  return { view, apply };
}
