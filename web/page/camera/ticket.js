// Carries the camera's ticket over a reload of this tab, and to no other window.
// It is stored only while the page is away, since a duplicated tab gets a copy of what is stored.
const KEY = "ticket";

/** What this tab held before it was loaded again, or "". */
export const earlierTicket = sessionStorage.getItem(KEY) ?? "";

/** @param {() => string | undefined} held gives the ticket, if this tab is the camera */
export function carryTicket(held) {
  sessionStorage.removeItem(KEY);
  addEventListener("pagehide", () => sessionStorage.setItem(KEY, held() || ""));
  addEventListener("pageshow", () => sessionStorage.removeItem(KEY));
}
