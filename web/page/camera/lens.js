// Opens one of this device's cameras: the one that was chosen here, or else its main back lens.
import { pause } from "../core/deadline.js";

const KEY = "lens"; // by its label, since a browser may give it a new id at each visit
const SIZE = { width: { ideal: 1280 }, height: { ideal: 720 } };
// Asked for any back camera, Android may give the ultra-wide. Its number 0 is the main one.
const MAIN = /^camera2? 0, facing back/;
// A webcam stays busy for a moment after another program has let go of it.
const BUSY = ["NotReadableError", "AbortError"];
const [TRIES, BETWEEN_TRIES] = [10, 500]; // milliseconds

/** This device's cameras, listed only once the page may use one. @type {MediaDeviceInfo[]} */
export let lenses = [];

/** @param {string} label */
export const rememberLens = (label) => localStorage.setItem(KEY, label);

/** @param {MediaStream | undefined} stream @returns {string} its lens's label, or "" */
export function lensOf(stream) {
  const label = stream?.getVideoTracks()[0]?.label;
  return lenses.find((each) => each.label === label)?.label ?? "";
}

/** @param {MediaStream | undefined} stream */
export function closeLens(stream) {
  for (const track of stream?.getTracks() ?? []) track.stop();
}

export async function openBestLens() {
  const known = await best();
  const stream = await openOrAny(known);
  const wanted = await best();
  if (known || !wanted || wanted.label === lensOf(stream)) return stream;
  closeLens(stream); // a phone runs one lens at a time
  return openOrAny(wanted);
}

/** Opens the lens with this label and no other, or any if the label is empty. @param {string} label */
export async function openLensAgain(label) {
  const lens = (await list()).find((each) => each.label === label);
  if (label && lenses.length && !lens) throw new DOMException("", "NotFoundError");
  return open(lens);
}

async function list() {
  const devices = await navigator.mediaDevices.enumerateDevices();
  lenses = devices.filter((each) => each.kind === "videoinput" && each.label);
  return lenses;
}

async function best() {
  const chosen = (await list()).find((each) => each.label === localStorage.getItem(KEY));
  return chosen ?? lenses.find((each) => MAIN.test(each.label));
}

/** @param {MediaDeviceInfo | undefined} lens */
const openOrAny = (lens) =>
  open(lens).catch((error) =>
    lens && error.name !== "NotAllowedError" ? open(undefined) : Promise.reject(error),
  );

/** @param {MediaDeviceInfo | undefined} lens */
async function open(lens) {
  const which = lens ? { deviceId: { exact: lens.deviceId } } : { facingMode: "environment" };
  for (let tries = 1; ; tries++) {
    try {
      return await navigator.mediaDevices.getUserMedia({ video: { ...SIZE, ...which } });
    } catch (error) {
      if (tries === TRIES || !BUSY.includes(/** @type {Error} */ (error).name)) throw error;
      await pause(BETWEEN_TRIES);
    }
  }
}
