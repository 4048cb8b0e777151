// Throws as the camera saw them. The server holds the pictures, for the game on the table only.
import { ask } from "../core/api.js";
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { onTv } from "../core/screen.js";
import { openSheet } from "../core/sheet.js";
import { state, watch } from "../core/state.js";

/** @import { Child } from "../core/dom.js" */
/** @typedef {"kept" | "asked" | null} Mark */

const RETRY = 500; // milliseconds: a throw is shown a moment before its picture is filed
const MOST = 40;
const RING = 1.75; // die widths across

/** @type {Map<string, Sent.Pictures | null | undefined>} */
const known = new Map();

watch(({ game, run }, earlier) => {
  if (game?.id !== earlier?.game?.id || run !== earlier?.run) known.clear();
});

/**
 * @param {number} move
 * @param {number[]} faces as they are entered now, since a correction may take a die out
 * @returns {Sent.Pictures | null | undefined} null if there are none; undefined until that is known
 */
export function picturesOf(move, faces) {
  const key = [state().game?.id, move, ...faces].join();
  if (!known.has(key)) {
    known.set(key, undefined);
    if (known.size > MOST) known.delete(known.keys().next().value ?? key);
    fetchPictures(move, key, true);
  }
  return known.get(key);
}

/** @param {number} move @param {string} key @param {boolean} first */
async function fetchPictures(move, key, first) {
  const pictures = await ask(`/api/pictures/${move}`).catch(() => null);
  known.set(key, pictures);
  if (!pictures && first) setTimeout(fetchPictures, RETRY, move, key, false);
  redraw();
}

/**
 * @param {Sent.Still} picture
 * @param {string} label what it shows, in words
 * @param {(place: number) => Mark} [markOf] how each of its dice is ringed
 */
export function still({ jpeg, width, height, spots }, label, markOf = () => null) {
  /** @param {Sent.DieSpot | null} spot @param {number} place */
  const ring = (spot, place) =>
    spot &&
    markOf(place) &&
    el("i.ring", {
      class: markOf(place),
      style: {
        left: `${(100 * spot.x) / width}%`,
        top: `${(100 * spot.y) / height}%`,
        width: `${(100 * RING * spot.size) / width}%`,
      },
    });
  return el(
    "span.still",
    { style: { "--shape": width / height } },
    el("img", { src: `data:image/jpeg;base64,${jpeg}`, alt: label, width, height }),
    spots.map(ring),
  );
}

/**
 * A throw, with one of its dice marked and close up if `place` names one.
 * @param {number} move
 * @param {number[]} faces
 * @param {number | null} place
 */
export function evidence(move, faces, place) {
  const pictures = picturesOf(move, faces);
  if (!pictures) return null;
  const src = `/api/close-up/${move}/${place}?${[state().game?.id, ...faces].join("-")}`;
  return el(
    "span.evidence",
    {},
    place !== null &&
      el("img.close-up", {
        key: src,
        src,
        alt: "The die, close up",
        hidden: true, // a die that nobody saw has none
        onload: (/** @type {any} */ event) => event.target.removeAttribute("hidden"),
      }),
    still(pictures.thrown, "The throw, as the camera saw it", (each) =>
      each === place ? "asked" : null,
    ),
  );
}

/** @param {Child} picture */
export const enlarge = (picture) =>
  openSheet("As the camera saw it", () => el("div.enlarged", {}, picture), { over: true });

/** A small picture that a tap enlarges. @param {Child} picture */
export const enlargeable = (picture) =>
  picture && !onTv ? button(picture, () => enlarge(picture), { class: "enlarge" }) : picture;
