// Makes this browser the camera. A frame is sent only once the last has been used.
import { ask, attempt } from "../core/api.js";
import { redraw } from "../core/dom.js";
import { encoded } from "../core/files.js";
import { toast } from "../core/messages.js";
import { onTv } from "../core/screen.js";
import { watch } from "../core/state.js";
import { carryTicket, earlierTicket } from "./ticket.js";

/** @import { Refusal } from "../core/api.js" */
/** @typedef {{video: HTMLVideoElement, stream?: MediaStream, ticket?: string}} Feed */

const LONGEST_SIDE = 1280;
const BETWEEN_FRAMES = 60; // milliseconds; the tracker looks no oftener
const WISHES = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
/** @type {Record<string, string>} */
const REFUSALS = {
  NotAllowedError:
    "The browser may not use the camera. Allow it beside the address, and try again.",
  NotFoundError: "This device has no camera.",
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

export async function startFeeding() {
  stopFeeding();
  // Phones play only a video that is muted, inline and in the page.
  const inline = { className: "unseen", muted: true, playsInline: true, ariaHidden: "true" };
  /** @type {Feed} */
  const own = { video: Object.assign(document.createElement("video"), inline) };
  feed = own;
  try {
    own.stream = await navigator.mediaDevices.getUserMedia({ video: WISHES });
    own.video.srcObject = own.stream;
    document.body.append(own.video);
    await own.video.play();
    if (feed === own) own.ticket = (await attempt("/api/feed", {}))?.ticket;
  } catch (error) {
    toast(
      REFUSALS[/** @type {Error} */ (error).name] ??
        "The camera will not start. Load the page again.",
    );
  }
  if (own.ticket) send(own);
  else if (feed === own) stopFeeding();
  else release(own);
}

export function stopFeeding() {
  if (feed) release(feed);
  feed = null;
  asked = true;
  redraw();
}

/** @param {Feed} own */
function release({ stream, video }) {
  for (const track of stream?.getTracks() ?? []) track.stop();
  video.remove();
}

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {Feed} own */
async function send(own) {
  const canvas = document.createElement("canvas");
  while (feed === own) {
    if (document.hidden) {
      await pause(250); // its video may be frozen, or black
      continue;
    }
    if (own.stream?.getVideoTracks()[0].readyState === "ended") return startFeeding();
    if (own.video.paused) await own.video.play().catch(() => null);
    const taken = performance.now();
    try {
      await ask(`/api/frame?ticket=${own.ticket}&time=${taken / 1000}`, frame(own.video, canvas));
    } catch (error) {
      const { status, message } = /** @type {Refusal} */ (error);
      if (feed === own && status === 410) return startFeeding();
      if (feed === own && [401, 403, 409].includes(status)) {
        stopFeeding();
        return toast(message);
      }
      await pause(1000);
    }
    await pause(taken + BETWEEN_FRAMES - performance.now());
  }
}

/** @param {HTMLVideoElement} video @param {HTMLCanvasElement} canvas */
function frame(video, canvas) {
  const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
  [canvas.width, canvas.height] = [video.videoWidth * zoom || 1, video.videoHeight * zoom || 1];
  canvas.getContext("2d")?.drawImage(video, 0, 0, canvas.width, canvas.height);
  return encoded(canvas, "image/jpeg", 0.8);
}
