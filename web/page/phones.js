// The code that phones scan, and what they may do.
import { attempt, state } from "./api.js";
import { button, checkbox, el, fill } from "./dom.js";
import { closing, openSheet } from "./sheet.js";

export async function phonesSheet() {
  const body = openSheet("Phones at the table");
  const change = (wish) => attempt("/api/host/phones", wish).then((answer) => answer && draw(answer));

  function draw({ codes, watch_only }, shown = 0) {
    const code = codes[shown];
    const other = () => draw({ codes, watch_only }, (shown + 1) % codes.length);
    fill(
      body,
      code
        ? el(
            "div.invite",
            {},
            el("img", { src: code.code, alt: "The code to scan", width: 240, height: 240 }),
            el(
              "div",
              {},
              el("p", {}, "Scan this with a phone on the same Wi-Fi.", state.camera.source === "phone" && " Then tap Be the camera."),
              el("p", {}, "The phone will warn that the connection is not private, because this computer made its own certificate: choose Advanced or Show Details, and go on."),
              el("p.note.address", {}, code.url),
            ),
          )
        : el("p.warning", {}, "This computer is on no network. Join the Wi-Fi, and open this again."),
      code && el("p.note", {}, "Nothing loads? Let Python through this computer's firewall, and keep both off any guest Wi-Fi, which holds devices apart."),
      checkbox("Phones may only watch", watch_only, (on) => change({ watch_only: on })),
      el(
        "div.buttons",
        {},
        codes.length > 1 && button("Try another address", other),
        button("New code", () => change({ new_secret: true })),
        button("Shut phones out", closing(() => attempt("/api/host/phones", { open: false }))),
      ),
      el("p.note", {}, "A new code shuts out every phone that scanned the old one."),
    );
  }

  await change({ open: true });
}
