// One photo, as one throw.
import { el, redraw } from "../core/dom.js";
import { pickFile, upload } from "../core/files.js";
import { toast } from "../core/messages.js";

/** @type {{url: string, sent: number} | null} */
let sending = null;

export function readPhoto() {
  pickFile("photo", async (file) => {
    const own = { url: URL.createObjectURL(file), sent: 0 };
    sending = own;
    toast("");
    const progress = (/** @type {number} */ share) => {
      own.sent = share;
      redraw();
    };
    await upload("/api/photo", file, progress).catch((refusal) => toast(refusal.message));
    if (sending === own) sending = null;
    URL.revokeObjectURL(own.url);
    redraw();
  });
}

export const photoOnItsWay = () =>
  sending &&
  el(
    "div.sending",
    {},
    el("img", { src: sending.url, alt: "" }),
    el(
      "label",
      {},
      sending.sent < 1 ? "Sending the photo…" : "Reading the dice…",
      el("progress", { max: 1, value: sending.sent }),
    ),
  );
