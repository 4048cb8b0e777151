// The host's choice of camera, with a small picture from each webcam.
import { button } from "../core/controls.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";

const OTHERS = { phone: "A phone", browser: "This browser's camera", none: "No camera" };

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
  /** @param {[string, string]} other */
  const other = ([kind, label]) =>
    button(label, () => choose(kind), {
      class: "small",
      "aria-pressed": kind === state().camera.source,
    });
  return el(
    "div.cameras",
    { role: "group", "aria-label": "Camera" },
    previews.map(tile),
    Object.entries(OTHERS).map(other),
  );
}
