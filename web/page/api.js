// Talks to the server, and holds the newest state that it has sent.
import { deadline } from "./deadline.js";
import { pickFile } from "./picker.js";
import { clearToast, toast } from "./sheet.js";

/** @typedef {Record<string, any>} State as web/views/screen.py sends it */
/** @typedef {Record<string, any>} Game as web/views/play.py sends it */
/** @typedef {{do: string} & Record<string, any>} Tap */

/** @type {State | null} */
export let state = null;

/** @type {((state: State, earlier: State | null) => void)[]} */
const watchers = [];

/** @param {(state: State, earlier: State | null) => void} watcher */
export function watch(watcher) {
  watchers.push(watcher);
}

/** @param {State} next @param {boolean} [afresh] on a new stream, whose server may have restarted */
export function receive(next, afresh = false) {
  if (state && !afresh && next.version <= state.version) return;
  const earlier = afresh ? null : state;
  state = next;
  for (const watcher of watchers) watcher(next, earlier);
}

/** Throws an error with the server's own words, and its `status`. @param {string} path @param {any} [body] */
export async function ask(path, body) {
  const raw = body instanceof Blob;
  const sent = {
    method: "POST",
    body: raw ? body : JSON.stringify(body),
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
  };
  const signal = deadline(raw ? 60_000 : 10_000);
  const response = await fetch(path, body === undefined ? { signal } : { ...sent, signal }).catch(() => {
    throw new Error("farklecam does not answer. Check that it is running, and the Wi-Fi.");
  });
  const answer = await response.json().catch(() => ({ error: "That is too large to send." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  if (answer.version) receive(answer);
  return answer;
}

/** The answer; or null, once the players have been told why not. @param {string} path @param {any} [body] */
export async function attempt(path, body) {
  try {
    return await ask(path, body);
  } catch (error) {
    toast(error.message);
    return null;
  }
}

/** @param {Tap} move */
export function tap(move) {
  clearToast();
  return attempt("/api/tap", { game: state.game.id, revision: state.game.revision, ...move });
}

/** Saves a file, or says why not. @param {string} path */
export async function download(path) {
  const response = await fetch(path).catch(() => null);
  if (!response?.ok) return attempt(path);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(await response.blob());
  link.download = response.headers.get("Content-Disposition").split('"')[1];
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Lets the player pick a file, and sends it. @param {string} path @param {string} accept */
export function upload(path, accept) {
  return pickFile(accept).then((file) => attempt(path, file));
}
