// The camera's card: the picture, what the camera is doing, Pause and Read now.
import { attempt, upload } from "./api.js";
import { maySleep } from "./awake.js";
import { button, el, fill, part } from "./dom.js";
import { isFeeding, startFeeding, stopFeeding } from "./feed.js";
import { livePicture } from "./picture.js";
import { placingSheet } from "./placing.js";

const WORDS = {
  off: "No camera",
  trouble: "No picture",
  paused: "Paused",
  placing: "Being placed: throws are not scored",
  waiting: "Waiting for a throw",
  moving: "Dice moving",
  read: "Read",
  help: "Needs help",
};
const AUTO_LOCK = "This phone may lock itself and stop the camera. In its display settings, turn off Auto-Lock or Screen timeout.";
const [status, notes, controls] = [el("p.status"), el("div.notes"), el("div.buttons")];
let drawn = "";

/** @param {import("./api.js").State} state */
export function drawCamera(state) {
  const { camera, game } = state;
  if (!status.isConnected) fill(part("camera"), el("div.view", {}, livePicture()), el("div.about", {}, status, notes, controls));
  const watching = ["placing", "waiting", "moving", "read"].includes(camera.status);
  const doing = camera.status === "waiting" && game?.questions.length ? "help" : camera.status;
  status.className = `status ${doing}`;
  fill(status, WORDS[doing]);
  const byHand = !watching && doing !== "paused" && "The game goes on by hand: use Enter dice.";
  const mayLock = !state.host && isFeeding() && maySleep && AUTO_LOCK;
  fill(notes, [mayLock, camera.problem, game?.turn && byHand, ...camera.advice].filter(Boolean).map((note) => el("p.note", {}, note)));

  const paused = doing === "paused";
  const couldFeed = state.host ? camera.source === "browser" : camera.source === "phone" || (!watching && !paused);
  // Drawn again only on a change, or a press could fall between two drawings.
  const key = JSON.stringify([state.may_play, watching, paused, Boolean(game?.turn), couldFeed, isFeeding()]);
  if (key === drawn) return;
  drawn = key;
  const redraw = () => drawCamera(state);
  fill(
    controls,
    state.may_play && [
      couldFeed && !isFeeding() && button("Be the camera", () => startFeeding().then(redraw), { class: "main" }),
      !state.host && isFeeding() && button("Stop being the camera", () => (stopFeeding(), redraw())),
      (watching || paused) && button(paused ? "Resume" : "Pause", () => attempt("/api/pause", { paused: !paused })),
      watching && game?.turn && button("Read now", () => attempt("/api/read-now", {})),
      !watching && game?.turn && button("Read a photo", readPhoto),
      button(state.host ? "Camera…" : "Placing…", placingSheet),
    ],
  );
}

export const readPhoto = () => upload("/api/photo", "image/*");
