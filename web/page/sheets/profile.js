// One person's profile: their look and their help. Each change is saved as it is made.
import { attempt, fetched } from "../core/api.js";
import { button, checkbox } from "../core/controls.js";
import { el } from "../core/dom.js";
import { openSheet } from "../core/sheet.js";
import { state } from "../core/state.js";
import { badge, COLOURS, EMBLEMS } from "../parts/badge.js";

/** @typedef {(wish: object) => Promise<unknown>} Change */

/** @param {string} name @param {(profile: Sent.ProfileView) => any} [changed] */
export function profileSheet(name, changed) {
  const box = fetched(`/api/profile?name=${encodeURIComponent(name)}`);
  /** @type {Change} */
  async function change(wish) {
    const saved = await attempt("/api/profile", { name, ...wish });
    if (!saved) return;
    box.value = saved;
    changed?.(saved);
  }

  /** @param {string} label @param {"meld" | "head_start"} what @param {number | null} value @param {string} placeholder */
  function points(label, what, value, placeholder) {
    const onchange = (/** @type {any} */ event) => change({ [what]: event.target.value });
    const input = el("input", { value, placeholder, onchange, inputmode: "numeric" });
    return el("label.setting", {}, label, input);
  }

  function view() {
    /** @type {Sent.ProfileView | null} */
    const profile = box.value;
    return (
      profile && [
        points("Points to get on the board", "meld", profile.meld, "As usual"),
        points("Head start", "head_start", profile.head_start || null, "None"),
        el("p.note", {}, "These two count from the next game that starts."),
        checkbox("The coach says what to keep", profile.coached, (coached) => change({ coached })),
        profile.coached && [
          checkbox("It speaks without numbers", profile.no_numbers, (no_numbers) =>
            change({ no_numbers }),
          ),
          checkbox(
            "They count each throw first, then check",
            profile.counts_first,
            (counts_first) => change({ counts_first }),
          ),
        ],
        checkbox("Far away, so we type their dice", profile.far, (far) => change({ far })),
        state().family && looks(profile.look, change),
      ]
    );
  }

  openSheet(`${name}'s profile`, view, { form: true, over: true });
}

/** @param {Sent.Look} now @param {Change} change */
function looks(now, change) {
  /** @param {string} label @param {Sent.Look} look */
  const option = (label, look) =>
    button(badge(look), () => change({ look }), {
      class: "quiet look",
      "aria-label": label,
      "aria-pressed": look.colour === now.colour && look.emblem === now.emblem,
    });
  const colours = COLOURS.map((label, colour) => option(label, { ...now, colour }));
  const emblems = EMBLEMS.slice(0, -1).map(([label], emblem) => option(label, { ...now, emblem }));
  return [
    el("h3", {}, "Colour and emblem"),
    el("div.buttons", {}, colours),
    el("div.buttons", {}, emblems),
  ];
}
