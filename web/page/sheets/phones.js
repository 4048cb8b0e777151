// The code that phones scan, and what they may do.
import { ask, attempt } from "../core/api.js";
import { button, checkbox, field } from "../core/controls.js";
import { el, redraw } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { closing, openSheet } from "../core/sheet.js";
import { state, watch } from "../core/state.js";
import { day } from "../core/words.js";

const PRIVATE =
  "The phone will show a warning like one of these, because this computer made its own certificate. That is expected. Tap as shown; it may ask again in a week.";
const FIREWALL =
  "Nothing loads? Let Python through this computer's firewall, and keep both off any guest Wi-Fi, which holds devices apart.";
const FAMILY =
  "Guests are in until 5 in the morning, and see only this game. A family phone stays in, and may use past games and notes: mark it while it has this page open.";

/** @type {(() => void) | null} while the sheet is open, since a phone that comes in changes the state */
let refresh = null;
watch(() => refresh?.());

/** @param {() => void} [back] if given, this lies over the open sheet, and calls it on closing */
export async function phonesSheet(back) {
  /** @type {Sent.Invitation | null} */
  let invitation = null;
  let [shown, asked] = [0, 0];
  const tv = { code: "" };

  /** @param {Promise<Sent.Invitation | null>} answer */
  async function show(answer) {
    const own = ++asked;
    const newer = await answer;
    if (newer && (own === asked || !invitation)) invitation = newer;
    redraw();
  }

  const change = (/** @type {object} */ wish) => show(attempt("/api/host/phones", wish));

  /** @param {Sent.PhoneView} phone */
  function row({ id, name, since, plays, family }) {
    const mark = (/** @type {object} */ wish) => show(attempt(`/api/host/phones/${id}`, wish));
    const whose = el("span.unseen", {}, `: ${name}`);
    return el(
      "li.phone",
      { key: id },
      el(
        "div",
        {},
        el("b", {}, name),
        el("p.note", {}, `In since ${day(since, { dateStyle: "medium", timeStyle: "short" })}`),
      ),
      checkbox(["Plays", whose], plays, (plays) => mark({ plays })),
      checkbox(["Family", whose], family, (family) => mark({ family })),
      button(["Remove", whose], () => mark({ remove: true }), { class: "small" }),
    );
  }

  async function approve() {
    const answer = attempt("/api/host/tv", tv);
    await show(answer);
    if (!(await answer)) return;
    tv.code = "";
    toast("The TV is in.");
  }

  /** @param {Sent.PhoneCode} code */
  const tvForm = (code) =>
    el(
      "form.stack",
      { onsubmit: approve },
      el("p", {}, "On a smart TV, open ", el("b", {}, code.tv), " and pass the same warning."),
      el(
        "div.inline",
        {},
        el(
          "label",
          {},
          "The code on the TV",
          field(tv.code, (code) => Object.assign(tv, { code }), {
            inputmode: "numeric",
            required: true,
          }),
        ),
        el("button", {}, "Let the TV in"),
      ),
    );

  function view() {
    if (!invitation) return null;
    const { codes, watch_only, phones } = invitation;
    return [
      codes.length
        ? [invite(codes[shown % codes.length]), tvForm(codes[shown % codes.length])]
        : el(
            "p.warning",
            {},
            "This computer is on no network. Join the Wi-Fi, and open this again.",
          ),
      phones.length > 0 && [el("h3", {}, "Phones that are in"), el("ul", {}, phones.map(row))],
      el("p.note", {}, FAMILY),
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
      el("p.note", {}, "A new code shuts out every guest who scanned the old one."),
    ];
  }

  const onclose = () => {
    refresh = null;
    back?.();
  };
  openSheet("Phones at the table", view, { onclose, over: Boolean(back) });
  refresh = () => invitation && show(ask("/api/host/phones").catch(() => null));
  await change({ open: true });
}

/** A family phone shows the code to the next one. */
export async function codeSheet() {
  /** @type {Sent.PhoneCode[] | undefined} */
  const codes = (await attempt("/api/invitation", {}))?.codes;
  const code = codes?.find(({ url }) => url.startsWith(location.origin)) ?? codes?.[0];
  if (code) openSheet("Let another phone in", () => invite(code));
  else if (codes) toast("The computer is on no network. Open Phones there.");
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
      ),
    ),
    warnings(new URL(url).hostname),
    el("p.note", {}, url),
    el("p.note", {}, FIREWALL),
  ];
}

/** How the warning looks, and what to tap. @param {string} address */
function warnings(address) {
  /** @param {string} phone @param {string} heading @param {string[]} taps */
  const drawing = (phone, heading, taps) =>
    el(
      "figure",
      {},
      el("figcaption.note", {}, phone),
      el(
        "div.screen",
        {},
        el("b", {}, heading),
        el(
          "ol",
          {},
          taps.map((tap) => el("li", {}, el("span", {}, tap))),
        ),
      ),
    );
  return el(
    "div.warnings",
    {},
    drawing("On an iPhone", "This Connection Is Not Private", [
      "Show Details",
      "visit this website",
      "Visit Website",
    ]),
    drawing("On Android", "Your connection is not private", [
      "Advanced",
      `Proceed to ${address} (unsafe)`,
    ]),
  );
}
