// The host's choice of camera, with a small picture from each webcam.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";

/** @param {Sent.CameraChoices} cameras @param {(camera: string) => any} choose */
export function chooser({ previews, in_use }, choose) {
  /** @param {Sent.WebcamView} webcam */
  const tile = ({ name, jpeg, note }) =>
    button(
      [
        jpeg ? el("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: "" }) : el("i.blank"),
        el("span", {}, el("span", {}, name), note && el("small", {}, note)),
      ],
      () => choose(name),
      { key: name, class: "webcam", "aria-pressed": name === in_use },
    );
  /** @param {string} kind @param {string} label */
  const other = (kind, label) =>
    button(label, () => choose(kind), {
      class: "small",
      "aria-pressed": kind === state().camera.source,
    });
  // A browser can often open a webcam that OpenCV cannot, but its tab must then stay in front.
  const failed = previews.some(({ name, jpeg, note }) => name === in_use && !jpeg && note);
  const needsBrowser = failed || !previews.length || state().camera.source === "browser";
  return el(
    "div.cameras",
    { role: "group", "aria-label": "Camera" },
    previews.map(tile),
    needsBrowser && other("browser", "Let this page open the camera"),
    other("phone", "A phone"),
    other("none", "No camera"),
  );
}
