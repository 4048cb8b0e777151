// Keeps the screen on during a game, and while this device is the camera.
import { state, watch } from "./api.js";
import { isFeeding } from "./feed.js";

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** Whether the browser has no wake lock, or refused the last one, as phones do to save power. */
export let maySleep = !navigator.wakeLock;

function check() {
  const wanted = !document.hidden && (Boolean(state?.game?.turn) || isFeeding());
  if (wanted && !lock && navigator.wakeLock) {
    const drop = () => (lock === own ? (lock = null) : null);
    const granted = (held) => ((maySleep = false), Object.assign(held, { onrelease: drop }));
    const refused = () => ((maySleep = true), drop());
    const own = (lock = navigator.wakeLock.request("screen").then(granted, refused));
  } else if (!wanted && lock) {
    lock.then((held) => held?.release());
    lock = null;
  }
}

watch(check);
document.addEventListener("visibilitychange", check);
document.addEventListener("click", check); // some browsers grant it only within a tap
