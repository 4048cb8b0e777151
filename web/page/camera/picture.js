// The picture, with a mark on each die. A frame is fetched only once the last is shown.
import { ask } from "../core/api.js";
import { pause } from "../core/deadline.js";
import { el, redraw } from "../core/dom.js";
import { state, watch } from "../core/state.js";
import { framing } from "./framing.js";

const BETWEEN_FRAMES = { moving: 70, still: 250 }; // milliseconds
const INKS = {
  read: ["#fffdf5", "#241d19"],
  kept: ["#f6c453", "#33230a"],
  doubtful: ["#e0452a", "#fff"],
};

/** @type {{stamp: string, image: HTMLImageElement, dice: Sent.MarkedDie[]} | null} */
let sight = null;
let [polling, again] = [false, false];

export const hasPicture = () => sight !== null;
export const aspect = () => (sight ? sight.image.width / sight.image.height : 1);

/** The canvas for the picture. @param {boolean} whole false frames it on where the dice land */
export function picture(whole) {
  const dice = sight?.dice.map((die) => `${die.face}${die.mark === "read" ? "" : ` ${die.mark}`}`);
  return el("canvas.picture", {
    class: whole && "whole",
    role: "img",
    "aria-label": `What the camera sees: ${dice?.join(", ") || "no dice"}`,
    ondraw: paint,
  });
}

watch(async () => {
  again = true;
  if (polling) return;
  polling = true;
  while (again || (!document.hidden && state().camera.status !== "off")) {
    again = false;
    await fetchSight().catch(() => null); // a lost server is shown elsewhere
    await pause(BETWEEN_FRAMES[state().camera.status === "moving" ? "moving" : "still"]);
  }
  polling = false;
});

async function fetchSight() {
  /** @type {Sent.Sight | null} */
  const next = await ask(`/api/sight?have=${sight?.stamp}`);
  const was = sight;
  const image = next?.jpeg
    ? Object.assign(new Image(), { src: `data:image/jpeg;base64,${next.jpeg}` })
    : was?.image;
  await image?.decode();
  sight = next && image ? { stamp: next.stamp, image, dice: next.dice } : null;
  const gist = (/** @type {typeof sight} */ each) =>
    each?.dice.map((die) => die.face + die.mark).join();
  if (gist(was) !== gist(sight)) redraw();
  else
    for (const canvas of document.querySelectorAll("canvas.picture"))
      paint(/** @type {any} */ (canvas));
}

/** @param {HTMLCanvasElement} canvas */
function paint(canvas) {
  const pen = canvas.getContext("2d");
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * Math.min(2, devicePixelRatio)),
  );
  if (!sight || !pen || !width || !height) return;
  const { image, dice } = sight;
  Object.assign(canvas, { width, height });
  const whole = { x: image.width / 2, y: image.height / 2, width: image.width, settled: true };
  const frame = canvas.classList.contains("whole") ? whole : framing(image, dice, width / height);
  const zoom = width / frame.width;
  pen.setTransform(zoom, 0, 0, zoom, width / 2 - frame.x * zoom, height / 2 - frame.y * zoom);
  pen.drawImage(image, 0, 0);
  for (const die of dice) mark(pen, die);
  if (!frame.settled) paintSoon(canvas);
}

let frameAsked = 0;

/** @param {HTMLCanvasElement} canvas */
function paintSoon(canvas) {
  cancelAnimationFrame(frameAsked);
  frameAsked = requestAnimationFrame(() => paint(canvas));
}

/** @param {CanvasRenderingContext2D} pen @param {Sent.MarkedDie} die */
function mark(pen, { x, y, size, face, mark }) {
  const [colour, ink] = INKS[mark];
  const [ring, tag] = [size * 0.86, size * 0.27];
  Object.assign(pen, {
    strokeStyle: colour,
    fillStyle: colour,
    lineWidth: size * (mark === "read" ? 0.035 : 0.08),
  });
  pen.setLineDash(mark === "doubtful" ? [size / 5, size / 8] : []);
  pen.beginPath();
  pen.arc(x, y, ring, 0, 2 * Math.PI);
  pen.stroke();
  const [left, top] = [x + ring * 0.72, y - ring * 0.72];
  pen.beginPath();
  pen.arc(left, top, tag, 0, 2 * Math.PI);
  pen.fill();
  Object.assign(pen, { fillStyle: ink, font: `700 ${tag * 1.4}px system-ui`, textAlign: "center" });
  pen.fillText(mark === "doubtful" ? "?" : String(face), left, top + tag / 2);
}
