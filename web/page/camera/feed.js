// Makes this browser the camera. A frame is sent only once the last has been used.
import { ask, attempt } from "../core/api.js";
import { select } from "../core/controls.js";
import { pause } from "../core/deadline.js";
import { el, redraw } from "../core/dom.js";
import { encoded } from "../core/files.js";
import { toast } from "../core/messages.js";
import { onTv } from "../core/screen.js";
import { watch } from "../core/state.js";
import { closeLens, lenses, lensOf, openBestLens, openLensAgain, rememberLens } from "./lens.js";
import { carryTicket, earlierTicket } from "./ticket.js";

/** @import { Refusal } from "../core/api.js" */
/** @typedef {{video: HTMLVideoElement, stream?: MediaStream, lens?: string, ticket?: string}} Feed */

const LONGEST_SIDE = 1280; // pixels, as a webcam is asked for
const QUALITY = 0.8; // of each JPEG
const [WHILE_HIDDEN, AFTER_FAILURE] = [250, 1000]; // milliseconds before trying again
const BETWEEN_FRAMES = 60; // milliseconds; the tracker looks no oftener
// After a call an iPhone can leave the camera live, but black or frozen. A real picture never
// stays the same, so one that does for this long is opened again: soon at first, then less often.
const [FIRST_PATIENCE, MOST_PATIENCE] = [3000, 12_000];
/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError:
    "The browser may not use the camera. Allow it beside the address, and try again.",
  NotFoundError: "No camera was found on this device.",
  NotReadableError: "The camera is busy. Close other programs that use it.",
};

/** @type {Feed | null} */
let feed = null;
let asked = onTv && !earlierTicket;

export const isFeeding = () => feed !== null;

carryTicket(() => feed?.ticket);

// It starts unasked only if no other window is the camera. An empty frame finds that out.
watch(async ({ host, camera }) => {
  if (asked || camera.source !== (host ? "browser" : "phone") || !(host || earlierTicket)) return;
  asked = true;
  const refusal = await ask(`/api/frame?ticket=${earlierTicket}&time=0`, new Blob()).catch(
    (error) => error,
  );
  const [stillOurs, nobodys] = [refusal.status === 400, refusal.status === 410];
  if (!feed && (stillOurs || nobodys)) await startFeeding();
});

/** @returns {Promise<boolean>} whether this browser is now the camera */
export async function startFeeding() {
  stopFeeding();
  // Phones play only a video that is muted, inline and in the page.
  const inline = { className: "unseen", muted: true, playsInline: true, ariaHidden: "true" };
  /** @type {Feed} */
  const own = { video: Object.assign(document.createElement("video"), inline) };
  feed = own;
  try {
    await play(own, await openBestLens());
    own.lens = lensOf(own.stream);
    if (feed === own) own.ticket = (await attempt("/api/feed", {}))?.ticket;
  } catch (error) {
    if (feed === own) explain(error);
  }
  if (own.ticket) send(own);
  else if (feed === own) stopFeeding();
  else release(own);
  return Boolean(own.ticket);
}

export function stopFeeding() {
  if (feed) release(feed);
  feed = null;
  asked = true;
  redraw();
}

/** @param {Feed} own */
function release({ stream, video }) {
  closeLens(stream);
  video.remove();
}

/** The choice of lens, shown while this device is the camera and has more than one. */
export function lensChoice() {
  /** @type {[string, string][]} */
  const options = lenses.map(({ label }) => [label, label]);
  const choose = (/** @type {string} */ label) => {
    rememberLens(label);
    return startFeeding();
  };
  return (
    feed && options.length > 1 && el("label", {}, "Lens", select(options, feed.lens ?? "", choose))
  );
}

/** @param {unknown} error */
function explain(error) {
  const { name } = /** @type {Error} */ (error);
  toast(REFUSALS[name] ?? "The camera will not start. Load the page again.");
}

/** @param {Feed} own @param {MediaStream} stream */
async function play(own, stream) {
  own.stream = stream;
  own.video.srcObject = stream;
  document.body.append(own.video);
  await own.video.play();
}

/** Opens the lens again under the same ticket, so the table sees only a gap. @param {Feed} own */
async function reopenLens(own) {
  try {
    await play(own, await openLensAgain(own.lens ?? ""));
  } catch (error) {
    if (feed === own) explain(error);
    if (feed === own && /** @type {Error} */ (error).name === "NotAllowedError") stopFeeding();
    await pause(FIRST_PATIENCE); // the call may still be going on
  }
  if (feed !== own) release(own);
}

/** @param {Feed} own */
async function send(own) {
  const canvas = document.createElement("canvas");
  let [size, changed, patience] = [0, performance.now(), FIRST_PATIENCE];
  while (feed === own) {
    const ended = own.stream?.getVideoTracks()[0].readyState === "ended";
    if (document.hidden || ended) {
      await (document.hidden ? pause(WHILE_HIDDEN) : reopenLens(own)); // a hidden video may be frozen, or black
      changed = performance.now();
      continue;
    }
    if (own.video.paused) await own.video.play().catch(() => null);
    const [taken, jpeg] = [performance.now(), frame(own.video, canvas)];
    if (jpeg.size !== size) [size, changed, patience] = [jpeg.size, taken, FIRST_PATIENCE];
    else if (taken - changed > patience) {
      closeLens(own.stream);
      patience = Math.min(2 * patience, MOST_PATIENCE);
    }
    try {
      await ask(`/api/frame?ticket=${own.ticket}&time=${taken / 1000}`, jpeg);
    } catch (error) {
      const { status, message } = /** @type {Refusal} */ (error);
      if (feed === own && status === 410) return startFeeding();
      if (feed === own && [401, 403, 409].includes(status)) {
        stopFeeding();
        return toast(message);
      }
      await pause(AFTER_FAILURE);
    }
    await pause(taken + BETWEEN_FRAMES - performance.now());
  }
}

/** @param {HTMLVideoElement} video @param {HTMLCanvasElement} canvas */
function frame(video, canvas) {
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  [canvas.width, canvas.height] = [video.videoWidth * zoom || 1, video.videoHeight * zoom || 1];
  canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return encoded(canvas, "image/jpeg", QUALITY);
}
