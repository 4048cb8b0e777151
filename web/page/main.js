// Draws whatever the server sends. No rule of the game lives in the page.
import { attempt, state as newest, watch } from "./api.js";
import "./awake.js";
import { drawBar } from "./bar.js";
import { drawCamera } from "./camera.js";
import { die } from "./dice.js";
import { el, fill, part } from "./dom.js";
import { resumeFeeding } from "./feed.js";
import { newGameForm } from "./new-game.js";
import { phonesSheet } from "./phones.js";
import { placingSheet } from "./placing.js";
import { drawReview } from "./review.js";
import { drawScorepad } from "./scorepad.js";
import { closeSheet } from "./sheet.js";
import { connect } from "./stream.js";
import { drawTurn } from "./turn.js";

const CROWD = 6; // with more players than this, the scorepad takes the whole width
let [drawn, trouble, warnings, greeted] = ["", "", [], false];

function drawWarnings() {
  const all = [trouble, ...warnings].filter(Boolean);
  if (part("warnings").textContent !== all.join("")) fill(part("warnings"), all.map((text) => el("p.warning", {}, text)));
}

async function drawWelcome({ may_play }) {
  const form = may_play ? await newGameForm() : el("p", {}, "Waiting for the host to start a game.");
  const greeting = [el("div.dice", {}, [1, 5, 3, 1, 6, 5].map(die)), el("h2", {}, "Throw the dice. It keeps the score.")];
  fill(part("welcome"), el("div.felt", {}, greeting), form);
}

function drawGame(state, earlier) {
  const { game } = state;
  const shown = { felt: game, scorepad: game, welcome: !game, review: game?.winner, camera: !game?.winner };
  for (const [id, show] of Object.entries(shown)) part(id).hidden = !show;
  part("layout").className = !game ? "empty" : game.winner ? "won" : game.players.length > CROWD ? "crowded" : "";
  document.title = game?.turn ? `${game.turn.name} to play · farklecam` : "farklecam";
  drawBar(state);
  if (!game) return drawWelcome(state);
  const was = earlier?.game?.id === game.id ? earlier.game : null;
  fill(part("welcome"));
  drawTurn(game, was);
  drawScorepad(game, was);
  if (game.winner) drawReview(game);
  else fill(part("review"));
}

function greet(state) {
  const ours = state.camera.source === (state.host ? "browser" : "phone");
  if (ours) resumeFeeding(state.host).then(() => drawCamera(newest));
  if (state.host && location.hash === "#phones") phonesSheet();
  else if (state.guide) placingSheet();
  history.replaceState(null, "", "/");
}

watch((state, earlier) => {
  const key = JSON.stringify([state.game, state.may_play]);
  if (key !== drawn) drawGame(state, earlier);
  drawn = key;
  drawCamera(state);
  warnings = state.warnings;
  drawWarnings();
  if (!greeted) greet(state);
  greeted = true;
});

/** Trades the secret in the address for a cookie. */
async function enter() {
  if (location.protocol !== "https:" || !location.hash) return;
  const secret = location.hash.slice(1);
  history.replaceState(null, "", "/");
  await attempt("/api/enter", { secret });
}

await enter();
const reconnect = connect((why, shutOut) => {
  trouble = why;
  drawWarnings();
  part("layout").hidden = part("bar").hidden = Boolean(shutOut);
  if (shutOut) closeSheet();
});
addEventListener("hashchange", () => enter().then(reconnect));
