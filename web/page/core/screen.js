// What kind of screen this is, and what it remembers of its own.
import { redraw } from "./dom.js";
import { state } from "./state.js";

export let onTv = false;

function followAddress() {
  onTv = location.pathname === "/tv" || new URLSearchParams(location.search).has("tv");
  document.documentElement.classList.toggle("tv", onTv);
  redraw();
}
followAddress();
addEventListener("popstate", followAddress);

/** Changes the view with no reload, since this page may be the camera. @param {boolean} on */
export function showOnTv(on) {
  history[history.state?.sheet ? "replaceState" : "pushState"](null, "", on ? "/?tv" : "/");
  followAddress();
}

const wide = matchMedia("(min-width: 52rem)");

export const isWide = () => wide.matches;

export const mayPlay = () => state().may_play && !onTv;

/**
 * A switch that outlasts a reload.
 * @param {string} name
 * @param {() => boolean} usually
 */
export function preference(name, usually) {
  return {
    isOn: () => (localStorage.getItem(name) ?? String(usually())) === "true",
    isChosen: () => localStorage.getItem(name) !== null,
    turn: (/** @type {boolean} */ on) => localStorage.setItem(name, String(on)),
  };
}
