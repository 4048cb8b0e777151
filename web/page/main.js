// Draws whatever the server sends. No rule of the game lives in the page.
import "./camera/awake.js";
import "./core/double-taps.js";
import "./sound/sounds.js";
import "./table/keys.js";
import "./table/paper.js";
import { attempt } from "./core/api.js";
import { button } from "./core/controls.js";
import { drawWith, el, redraw, render } from "./core/dom.js";
import { toastView } from "./core/messages.js";
import { onTv } from "./core/screen.js";
import { closeSheets, letBackCloseSheets, sheetIsOpen, sheetView } from "./core/sheet.js";
import { hasState, state, watch } from "./core/state.js";
import { CUT_OFF, connect } from "./core/stream.js";
import { phonesSheet } from "./sheets/phones.js";
import { spokenView } from "./sound/caller.js";
import { bar } from "./table/bar.js";
import { demoNotice } from "./table/demo.js";
import { felt } from "./table/felt.js";
import { iconOffer } from "./table/icon-offer.js";
import { afterwards } from "./table/review.js";
import { isCrowd, padHasStandings, scorepad } from "./table/scorepad.js";
import { standings } from "./table/standings.js";
import { welcome } from "./table/welcome.js";
import { pairingView } from "./tv/pairing.js";
import { show } from "./tv/show.js";

let [trouble, shutOut, greeted, wasFamily] = ["", false, false, false];

/** @param {string} text */
function warning(text) {
  if (text !== CUT_OFF) return el("p.warning", {}, text);
  return el(
    "p.warning.cut-off",
    {},
    text,
    button("Connect again", () => location.reload()),
  );
}

function view() {
  const now = hasState() && !shutOut ? state() : null;
  const game = now?.game;
  const warnings = [trouble, ...(now?.warnings ?? [])].filter(Boolean);
  const pairing = onTv && shutOut && pairingView();
  const title = el(
    "h1",
    {},
    el("img", { src: "/page/icon.svg", alt: "" }),
    el("span", {}, "farklecam"),
  );
  return [
    el("header", {}, title, now && !onTv && bar(now)),
    el(
      "main",
      {
        class:
          game && (onTv ? "on-show" : ["table", isCrowd(game) && "crowd", game.result && "won"]),
      },
      el(
        "div.fold",
        {},
        el("div.notices", { role: "alert" }, !pairing && warnings.map(warning)),
        now && (now.demo ? demoNotice(now) : iconOffer(now)),
        game && (onTv ? show(game) : [!padHasStandings(game) && standings(game), felt(game)]),
      ),
      game && !onTv && [afterwards(game), scorepad(game)],
      pairing,
      now && !game && welcome(now),
      spokenView(),
      !sheetIsOpen() && (onTv || !game?.turn) && toastView(),
      now && sheetView(),
    ),
  ];
}

drawWith(() => {
  const turn = hasState() && !shutOut && state().game?.turn;
  document.title = turn ? `${turn.name} to play · farklecam` : "farklecam";
  render(/** @type {Element} */ (document.getElementById("page")), view());
  letBackCloseSheets();
});

watch((now, earlier) => {
  if (!greeted && now.host && location.hash === "#phones") phonesSheet();
  if (!greeted) history.replaceState(null, "", location.pathname + location.search);
  if (earlier && now.game?.id !== earlier.game?.id) requestAnimationFrame(() => scrollTo(0, 0));
  if (wasFamily && !now.family) closeSheets(); // they may hold the family's notes
  [greeted, wasFamily] = [true, now.family];
});

/** Trades the secret in the address for a cookie. */
async function enter() {
  if (location.protocol !== "https:" || !location.hash) return;
  const secret = location.hash.slice(1);
  history.replaceState(null, "", `/${location.search}`);
  await attempt("/api/enter", { secret });
}

/** @param {string} why */
function showTrouble(why, refused = false) {
  if (why === trouble && refused === shutOut) return;
  [trouble, shutOut] = [why, refused];
  if (shutOut) closeSheets();
  redraw();
}

enter().then(() => {
  const reconnect = connect(showTrouble);
  addEventListener("hashchange", () => enter().then(reconnect));
});
addEventListener("resize", redraw);
redraw();
