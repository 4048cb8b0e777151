// What the camera is doing, and its buttons.
import { attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { maySleep } from "./awake.js";
import { isFeeding, startFeeding } from "./feed.js";

/** @import { Child } from "../core/dom.js" */

const WORDS = {
  off: "No camera",
  trouble: "No picture",
  paused: "Paused",
  placing: "Being placed",
  waiting: "Watching",
  moving: "Watching",
  read: "Watching",
};
const AUTO_LOCK =
  "This phone may lock itself and stop the camera. In its display settings, turn off Auto-Lock or Screen timeout.";

export const isWatching = () => !["off", "trouble"].includes(state().camera.status);
export const togglePause = () =>
  attempt("/api/pause", { paused: state().camera.status !== "paused" });
export const readNow = () => attempt("/api/read-now", {});

export function cameraTrouble() {
  const { camera, host } = state();
  return camera.problem || (!host && isFeeding() && maySleep && AUTO_LOCK);
}

export const cameraNotes = () => [cameraTrouble(), ...state().camera.advice].filter(Boolean);

/** @param {() => void} [then] once this device is the camera */
export function beTheCamera(then) {
  const { camera, host } = state();
  const could = host ? camera.source === "browser" : camera.source === "phone" || !isWatching();
  const start = async () => (await startFeeding()) && then?.();
  return could && !isFeeding() && button("Be the camera", start, { class: "small" });
}

/** @param {unknown} typing a keypad is open @param {Child} switches its buttons */
export function cameraTools(typing, switches) {
  const { status } = state().camera;
  const [small, paused] = [{ class: "small" }, status === "paused"];
  const tools = isWatching() && [
    (paused || !typing) && button(paused ? "Resume" : "Pause", togglePause, small),
    !paused && !typing && button("Score these\u00a0dice", readNow, small),
  ];
  return el(
    "div.tools",
    {},
    el("p.status", { class: status }, WORDS[status]),
    mayPlay() && [tools || beTheCamera(), switches],
  );
}
