// Asks the server. An answer that is a state goes to the page at once.
import { deadline } from "./deadline.js";
import { redraw } from "./dom.js";
import { clearToast, toast } from "./messages.js";
import { receive } from "./state.js";

const PATIENCE = { json: 10_000, file: 60_000 }; // milliseconds

export class Refusal extends Error {
  /** @param {number} status 0 if no answer came @param {string} [message] */
  constructor(status, message) {
    const silence = "farklecam does not answer. Check that it is running, and the Wi-Fi.";
    super(message ?? (status ? "farklecam could not take that. Try again." : silence));
    this.status = status;
  }
}

/**
 * @param {string} path
 * @param {object} [body] makes it a POST: a Blob as it is, anything else as JSON
 * @param {number} [patience] in milliseconds, for what takes unusually long
 * @returns {Promise<any>} the answer, or null if it is empty; it is rejected with a Refusal
 */
export async function ask(path, body, patience) {
  const raw = body instanceof Blob;
  const sent = body && {
    method: "POST",
    body: raw ? body : JSON.stringify(body),
    headers: { "Content-Type": raw ? "application/octet-stream" : "application/json" },
  };
  const signal = deadline(patience ?? (raw ? PATIENCE.file : PATIENCE.json));
  const response = await fetch(path, { ...sent, signal }).catch(() => null);
  if (response?.status === 204) return null;
  const answer = await response?.json().catch(() => null);
  if (!response?.ok) throw new Refusal(response?.status ?? 0, answer?.error);
  if (!answer) throw new Refusal(0);
  if (answer.run) receive(answer);
  return answer;
}

/**
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>} the answer; or null, once the players have been told why not
 */
export async function attempt(path, body) {
  if (body) clearToast();
  try {
    return await ask(path, body);
  } catch (error) {
    toast(/** @type {Refusal} */ (error).message);
    return null;
  } finally {
    redraw();
  }
}

/**
 * Starts to fetch something to draw. Its `value` is null until it has come.
 * @param {string} path
 * @returns {{value: any, reload: () => Promise<void>}}
 */
export function fetched(path) {
  let asked = 0;
  const box = {
    value: null,
    async reload() {
      const own = ++asked;
      const value = await attempt(path);
      if (value && own === asked) box.value = value;
      redraw();
    },
  };
  box.reload();
  return box;
}
