// The guide to choosing and placing the camera. A good test throw ends it.
import { ask, attempt } from "../core/api.js";
import { button } from "../core/controls.js";
import { pause } from "../core/deadline.js";
import { el, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { closeSheet, closeSheets, openSheet } from "../core/sheet.js";
import { state, watch } from "../core/state.js";
import { die } from "../parts/dice.js";
import { checkUpSheet } from "../sheets/check-up.js";
import { phonesSheet } from "../sheets/phones.js";
import { rollingArea } from "./area.js";
import { chooser } from "./chooser.js";
import { isFeeding, lensChoice, startFeeding, stopFeeding } from "./feed.js";
import { hasPicture } from "./picture.js";
import { beTheCamera, cameraNotes, isWatching, togglePause } from "./tools.js";

const DRAWING =
  "A camera on a stack of books, a forearm's length above the table, looks down at the dice.";
const STEPS = [
  "Prop the camera about a forearm's length above the table, looking down. A slant is fine.",
  "Throw all the dice once, as a test. When it has read them, you can play.",
];
const LAPTOP =
  "A laptop's own camera will do only if the lid can tip far enough to see the table. Stand the laptop on a box, and throw in front of it. A phone is easier.";
const PAUSED = "The camera is paused, so it looks for no dice.";
const NO_CAMERA = "With no camera, you type the points of each turn.";
// In milliseconds.
const REMINDER = 1500; // that the guide is still open
const CHEER = 1800; // for which a good test throw is shown

/** @typedef {{cameras: Sent.CameraChoices | null, passed: boolean, scanning: boolean}} Guide */

/** @type {Guide | null} */
let guide = null;
let testsPassed = 0; // as the guide was opened

export function placingSheet() {
  /** @type {Guide} */
  const own = { cameras: null, passed: false, scanning: false };
  const onclose = () => {
    guide = null;
  };
  openSheet("Place the camera", () => view(own), { form: true, wide: true, fills: true, onclose });
  [guide, testsPassed] = [own, state().camera.tests_passed];
  keepOpen(own);
}

/** Reminds the server that the guide is open, one request at a time, until it closes. @param {Guide} own */
async function keepOpen(own) {
  const quietly = (/** @type {string} */ path, /** @type {any} */ body = undefined) =>
    ask(path, body).catch(() => null); // a lost server is shown elsewhere
  const isOpen = () => guide === own && !own.passed;
  while (isOpen()) {
    if (!document.hidden) {
      await quietly("/api/placing", { placing: true });
      if (state().host) own.cameras = (await quietly("/api/host/cameras")) ?? own.cameras;
      redraw();
    }
    for (let waited = 0; waited < REMINDER && isOpen(); waited += 100) await pause(100);
  }
  if (!guide || guide === own) await quietly("/api/placing", { placing: false });
  if (state().host) await quietly("/api/host/cameras", {}); // it has been seen
}

watch(async ({ camera }) => {
  const own = guide;
  if (own?.scanning && isWatching()) closeSheet(); // the code, now that the phone sends pictures
  if (!own || own.passed || camera.tests_passed <= testsPassed) return;
  own.passed = true;
  await pause(CHEER);
  if (guide !== own) return;
  closeSheets();
  toast("The camera is ready. That throw was a test, and does not count.");
});

/** @param {Guide} own */
function showTheCode(own) {
  own.scanning = true;
  phonesSheet(() => Object.assign(own, { scanning: false }));
}

/** @param {Guide} own @param {string} camera */
async function choose(own, camera) {
  stopFeeding();
  const chosen = await attempt("/api/host/cameras", { camera });
  if (!chosen) return;
  own.cameras = chosen;
  await attempt("/api/state"); // so that the last camera's pictures are not taken for this one's
  if (camera === "browser") startFeeding();
  if (camera === "phone" && guide === own) showTheCode(own);
}

/** @param {Guide} own */
function view(own) {
  const { camera, host } = state();
  const live = isWatching() && hasPicture();
  return [
    el(
      "div.guide",
      {},
      own.cameras && chooser(own.cameras, (camera) => choose(own, camera)),
      el(
        "div.stack",
        {},
        live && rollingArea(),
        el("div.stack", { role: "status" }, news(own)),
        lensChoice(),
      ),
      el(
        "div.stack",
        {},
        el("img.drawing", {
          src: "/page/camera/placing.svg",
          alt: DRAWING,
          width: 360,
          height: 200,
        }),
        el(
          "ol.steps",
          {},
          STEPS.map((step) => el("li", {}, step)),
        ),
        host && camera.source !== "phone" && el("p.note", {}, LAPTOP),
        el(
          "p.note",
          {},
          live && "Drag over the picture to mark a rolling area: the rest is then ignored. ",
          "Pictures stay on your own devices, and are not stored.",
        ),
        el("div.buttons", {}, extras(camera, host)),
      ),
    ),
    el(
      "div.foot",
      {},
      el("p.note", {}, "Nothing is scored while this is open."),
      button("Done", closeSheet, { class: "main" }),
    ),
  ];
}

/** What it sees, or why it sees nothing, with the button that helps. @param {Guide} own */
function news(own) {
  const { camera, host } = state();
  const small = { class: "small" };
  if (own.passed)
    return el(
      "div.passed.cloth",
      {},
      el("div.dice", {}, camera.test_faces.map(die)),
      el("b", {}, "It works!"),
    );
  const blind = camera.status === "trouble";
  const help = [
    camera.status === "paused" && button("Resume", togglePause, small),
    blind &&
      host &&
      camera.source === "phone" &&
      button("Show the code", () => showTheCode(own), small),
    beTheCamera(),
  ].filter(Boolean);
  const idle = (camera.source === "none" && NO_CAMERA) || (camera.status === "paused" && PAUSED);
  return [
    cameraNotes().map((note) => el("p.warning", {}, note)),
    !blind && el("p.hint", {}, idle || camera.hint || "Looking for dice…"),
    help.length > 0 && el("div.buttons", {}, help),
  ];
}

/** @param {Sent.CameraView} camera @param {boolean} host */
function extras(camera, host) {
  /** @param {string} label @param {string} path @param {object} [body] */
  const posting = (label, path, body = {}) =>
    button(label, () => attempt(path, body), { class: "small" });
  return [
    !host && isFeeding() && button("Stop being the camera", stopFeeding, { class: "small" }),
    camera.area && posting("Use the whole picture", "/api/area", { area: null }),
    host && camera.knows_dice && posting("Forget our dice", "/api/host/forget-dice"),
    host && camera.forgot_dice && posting("Bring back our dice", "/api/host/restore-dice"),
    host && button("Check-up", () => checkUpSheet(true), { class: "small" }),
  ];
}
