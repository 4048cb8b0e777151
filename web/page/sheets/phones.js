// The code that phones scan, and what they may do.
import { attempt } from "../core/api.js";
import { button, checkbox } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { closing, openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";

const PRIVATE =
  "The phone will warn that the connection is not private, because this computer made its own certificate: choose Advanced or Show Details, and go on.";
const FIREWALL =
  "Nothing loads? Let Python through this computer's firewall, and keep both off any guest Wi-Fi, which holds devices apart.";

export async function phonesSheet() {
  /** @type {Sent.Invitation | null} */
  let invitation = null;
  let shown = 0;

  /** @param {object} wish */
  async function change(wish) {
    invitation = (await attempt("/api/host/phones", wish)) ?? invitation;
    redraw();
  }

  function view() {
    if (!invitation) return null;
    const { codes, watch_only } = invitation;
    return [
      codes.length
        ? invite(codes[shown % codes.length])
        : el(
            "p.warning",
            {},
            "This computer is on no network. Join the Wi-Fi, and open this again.",
          ),
      checkbox("Phones may only watch", watch_only, (on) => change({ watch_only: on })),
      el(
        "div.buttons",
        {},
        codes.length > 1 && button("Try another address", () => shown++),
        button("New code", () => change({ new_secret: true })),
        button(
          "Shut phones out",
          closing(() => attempt("/api/host/phones", { open: false })),
        ),
      ),
      el("p.note", {}, "A new code shuts out every phone that scanned the old one."),
    ];
  }

  openSheet("Phones at the table", view);
  await change({ open: true });
}

/** @param {Sent.PhoneCode} code */
function invite({ code, url }) {
  const then = state().camera.source === "phone" && " Then tap Be the camera.";
  return [
    el(
      "div.invite",
      {},
      el("img", { src: code, alt: "The code to scan", width: 240, height: 240 }),
      el(
        "div.stack",
        {},
        el("p", {}, "Scan this with a phone on the same Wi-Fi.", then),
        el("p", {}, PRIVATE),
        el("p.note", {}, url),
      ),
    ),
    el("p.note", {}, FIREWALL),
  ];
}
