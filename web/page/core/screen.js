// What kind of screen this is, and what it remembers of its own.
import { state } from "./state.js";

export const onTv = new URLSearchParams(location.search).has("tv");
document.documentElement.classList.toggle("tv", onTv);

export const mayPlay = () => state().may_play && !onTv;

/**
 * A switch that outlasts a reload.
 * @param {string} name
 * @param {() => boolean} usually
 */
export function preference(name, usually) {
  return {
    isOn: () => (localStorage.getItem(name) ?? String(usually())) === "true",
    turn: (/** @type {boolean} */ on) => localStorage.setItem(name, String(on)),
  };
}
