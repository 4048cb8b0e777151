// Makes this browser the camera. A frame is sent only once the last has been used.
import { ask, attempt } from "./api.js";
import { el } from "./dom.js";
import { toast } from "./sheet.js";
import { carryTicket, earlierTicket } from "./ticket.js";

const LONGEST_SIDE = 1280;
const BETWEEN_FRAMES = 60; // milliseconds; the tracker looks no oftener
const WISHES = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 720 } };
const REFUSALS = {
  NotAllowedError: "The browser may not use the camera. Allow it beside the address, and try again.",
  NotFoundError: "This device has no camera.",
  NotReadableError: "The camera is busy. Close other programs that use it.",
};

/** @type {{video: HTMLVideoElement, ticket?: string} | null} */
let feed = null;

export const isFeeding = () => feed !== null;

carryTicket(() => feed?.ticket);

/** Starts unasked only if no other window is the camera. An empty frame finds that out. @param {boolean} host */
export async function resumeFeeding(host) {
  if (!host && !earlierTicket) return;
  const refusal = await ask(`/api/frame?ticket=${earlierTicket}&time=0`, new Blob()).catch((error) => error);
  const [stillOurs, nobodys] = [refusal.status === 400, refusal.status === 410];
  if (!feed && (stillOurs || nobodys)) await startFeeding();
}

export async function startFeeding() {
  stopFeeding();
  // Phones play only a video that is muted, inline and in the page.
  const video = Object.assign(el("video.unseen", { playsinline: true, "aria-hidden": true }), { muted: true });
  const own = (feed = { video });
  try {
    video.srcObject = await navigator.mediaDevices.getUserMedia({ video: WISHES });
    document.body.append(video);
    await video.play();
    own.ticket = feed === own && (await attempt("/api/feed", {}))?.ticket;
  } catch (error) {
    toast(REFUSALS[error.name] ?? "The camera will not start. Load the page again.");
  }
  if (!own.ticket) return feed === own ? stopFeeding() : release(video);
  send(own);
}

export function stopFeeding() {
  if (feed) release(feed.video);
  feed = null;
}

function release(video) {
  for (const track of video.srcObject?.getTracks() ?? []) track.stop();
  video.remove();
}

async function send(own) {
  const { video } = own;
  const canvas = el("canvas");
  const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
  while (feed === own) {
    if (document.hidden) {
      await pause(250); // its video may be frozen, or black
      continue;
    }
    if (video.srcObject.getVideoTracks()[0].readyState === "ended") return startFeeding();
    if (video.paused) await video.play().catch(() => null);
    const taken = performance.now();
    const zoom = Math.min(1, LONGEST_SIDE / Math.max(video.videoWidth, video.videoHeight));
    [canvas.width, canvas.height] = [video.videoWidth * zoom || 1, video.videoHeight * zoom || 1];
    canvas.getContext("2d").drawImage(video, 0, 0, canvas.width, canvas.height);
    // toBlob waits for an idle moment, which can be long in coming.
    const bytes = atob(canvas.toDataURL("image/jpeg", 0.8).split(",")[1]);
    const jpeg = new Uint8Array(bytes.length).map((_, i) => bytes.charCodeAt(i));
    try {
      await ask(`/api/frame?ticket=${own.ticket}&time=${taken / 1000}`, new Blob([jpeg]));
    } catch (error) {
      if (feed === own && error.status === 410) return startFeeding();
      if (feed === own && [401, 403, 409].includes(error.status)) return stopFeeding(), toast(error.message);
      await pause(1000);
    }
    await pause(taken + BETWEEN_FRAMES - performance.now());
  }
}
