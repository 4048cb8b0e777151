// Keeps the screen on during a game, and while this device is the camera.
import { redraw } from "../core/dom.js";
import { hasState, state, watch } from "../core/state.js";
import { isFeeding } from "./feed.js";

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

const { wakeLock } = navigator; // an older phone has none, and is told to turn off its auto-lock

/** Whether the browser has no wake lock, or refused the last one, as phones do to save power. */
export let maySleep = !wakeLock;

async function check() {
  const wanted = !document.hidden && ((hasState() && Boolean(state().game?.turn)) || isFeeding());
  if (!wanted) {
    lock?.then((held) => held?.release());
    lock = null;
  } else if (!lock && wakeLock) {
    const own = wakeLock.request("screen").catch(() => null);
    const drop = () => {
      if (lock === own) lock = null;
    };
    lock = own;
    const held = await own;
    maySleep = !held;
    if (held) held.onrelease = drop;
    else drop();
    redraw();
  }
}

watch(check);
document.addEventListener("visibilitychange", check);
document.addEventListener("click", check); // some browsers grant it only within a tap
