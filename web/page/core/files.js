// Files, to and from the server.
import { attempt, Refusal } from "./api.js";
import { toast } from "./messages.js";

// The input lives in the page, or an iPhone may never say what was picked.
const input = Object.assign(document.createElement("input"), { type: "file", hidden: true });
document.body.append(input);

// In milliseconds.
const UPLOAD_TIMEOUT = 120_000; // for a large photo on poor Wi-Fi
const SAVE_TIMEOUT = 60_000; // for the browser to read a file that it is saving

const OFFERED = {
  photo: "image/*",
  scoresheet: ".txt,text/plain",
  everything: ".zip,application/zip",
};

/** Asks for a file. @param {keyof Sent.Limits} kind @param {(file: File) => any} picked is not called for one that is too large */
export function pickFile(kind, picked) {
  input.accept = OFFERED[kind];
  // From Android 14, the picker offers no camera unless it is asked for.
  if (kind === "photo") input.setAttribute("capture", "environment");
  else input.removeAttribute("capture");
  input.value = ""; // or picking the same name again would be no change
  input.onchange = async () => {
    const file = input.files?.[0];
    /** @type {Sent.Limit | undefined} */
    const limit = file && (await attempt("/api/limits"))?.[kind];
    if (!file || !limit) return;
    if (file.size > limit.bytes) toast(limit.refusal);
    else picked(file);
  };
  input.click();
}

/** Saves a file, or says why not. @param {string} path */
export async function download(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return attempt(path);
  save(await response.blob(), response.headers.get("Content-Disposition")?.split('"')[1] ?? "");
  const warning = response.headers.get("Farklecam-Warning");
  if (warning) toast(decodeURIComponent(warning));
}

/** @param {Blob} content @param {string} name */
export function save(content, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), SAVE_TIMEOUT);
}

/**
 * Posts a file and reports its progress, which `fetch` cannot do.
 * @param {string} path
 * @param {Blob} file
 * @param {(share: number) => void} progress
 * @returns {Promise<void>} rejected with a Refusal
 */
export function upload(path, file, progress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    request.setRequestHeader("Content-Type", "application/octet-stream");
    request.responseType = "json";
    request.timeout = UPLOAD_TIMEOUT;
    request.upload.onprogress = (event) => progress(event.loaded / event.total);
    request.onloadend = () =>
      request.status === 200
        ? resolve()
        : reject(new Refusal(request.status, request.response?.error));
    request.send(file);
  });
}

/**
 * Encodes a canvas at once. `toBlob` waits for an idle moment, which can be long in coming.
 * @param {HTMLCanvasElement} canvas
 * @param {string} type
 * @param {number} [quality]
 */
export function encoded(canvas, type, quality) {
  const bytes = atob(canvas.toDataURL(type, quality).split(",")[1]);
  return new Blob([new Uint8Array(bytes.length).map((_, i) => bytes.charCodeAt(i))]);
}
