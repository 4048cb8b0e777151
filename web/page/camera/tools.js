// What the camera is doing, and its buttons.
import { attempt } from "../core/api.js";
import { button, steadyButton } from "../core/controls.js";
import { el } from "../core/dom.js";
import { mayPlay } from "../core/screen.js";
import { state } from "../core/state.js";
import { maySleep } from "./awake.js";
import { isFeeding, startFeeding } from "./feed.js";
import { readPhoto } from "./photo.js";

/** @import { Child } from "../core/dom.js" */

const WORDS = {
  off: "No camera",
  trouble: "No picture",
  paused: "Paused",
  placing: "Being placed",
  waiting: "Watching",
  moving: "Dice moving",
  read: "Read",
};
const AUTO_LOCK =
  "This phone may lock itself and stop the camera. In its display settings, turn off Auto-Lock or Screen timeout.";

export const isWatching = () => !["off", "trouble"].includes(state().camera.status);
export const togglePause = () =>
  attempt("/api/pause", { paused: state().camera.status !== "paused" });
export const readNow = () => attempt("/api/read-now", {});

export function cameraNotes() {
  const { camera, host } = state();
  const mayLock = !host && isFeeding() && maySleep && AUTO_LOCK;
  return [mayLock, camera.problem, ...camera.advice].filter(Boolean);
}

/** @param {() => void} [then] once this device is the camera */
export function beTheCamera(then) {
  const { camera, host } = state();
  const could = host ? camera.source === "browser" : camera.source === "phone" || !isWatching();
  const start = async () => (await startFeeding()) && then?.();
  return could && !isFeeding() && button("Be the camera", start, { class: "small" });
}

/** @param {Child} keypadSwitch */
export function cameraTools(keypadSwitch) {
  const { status } = state().camera;
  const small = { class: "small" };
  const tools = isWatching()
    ? [
        button(status === "paused" ? "Resume" : "Pause", togglePause, { class: "small pause" }),
        steadyButton("Read now", status !== "paused", readNow, {
          ...small,
          title: status === "paused" && "The camera is paused. Press Resume first.",
        }),
        keypadSwitch,
      ]
    : button("Read a photo", readPhoto, small);
  return el(
    "div.tools",
    {},
    el("p.status", { class: status }, WORDS[status]),
    mayPlay() && [beTheCamera(), tools],
  );
}
