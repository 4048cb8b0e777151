// What `farklecam doctor` prints, for those with no terminal.
import { ask } from "../core/api.js";
import { button } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { openSheet } from "../core/sheet.js";

const PATIENCE = 120_000; // milliseconds; each camera takes a few seconds

/** @param {boolean} [over] the sheet that is open comes back afterwards */
export function checkUpSheet(over = false) {
  /** @type {Sent.Finding[] | null} */
  let findings = null;

  async function check() {
    findings = null;
    const answer = await ask("/api/host/doctor", {}, PATIENCE).catch(({ message }) =>
      toast(message),
    );
    findings = answer?.findings ?? [];
    redraw();
  }

  /** @param {Sent.Finding} finding */
  const row = ({ topic, text, good }) =>
    el(
      "li",
      {},
      el(
        "span.mark",
        { class: good && "good", role: "img", "aria-label": good ? "Good" : "Needs a look" },
        good ? "✓" : "!",
      ),
      el("p", {}, el("b", {}, `${topic}: `), text),
    );
  const view = () => [
    el(
      "div",
      { role: "status" },
      findings ? el("ul.findings", {}, findings.map(row)) : "Trying each camera, and the network…",
    ),
    el("p.note", {}, "This check sends nothing anywhere."),
    findings && el("div.buttons", {}, button("Check again", check)),
  ];
  openSheet("Check-up", view, { over });
  check();
}
