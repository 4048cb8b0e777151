// The caller, and the same words for a screen reader. Only the device that turned it on speaks.
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { preference } from "../core/screen.js";
import { watchSteps } from "../core/state.js";

export const canCall = "speechSynthesis" in window;
export const caller = preference("caller", () => false);

const NO_VOICE =
  "The caller is silent: this device has no English voice of its own, and any other would send the names away to be spoken. Add one in the system's speech settings.";

let spoken = "";
let explained = false;

if (canCall) speechSynthesis.getVoices(); // some browsers begin to list them only when asked

/** A voice that is not local sends its text to a service, and so may the browser's default. */
function localVoice() {
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith("en"));
  return voices.find((voice) => voice.default) ?? voices[0];
}

export const spokenView = () => el("p.unseen", { role: "status" }, spoken);

/** @param {boolean} on */
export function setCalling(on) {
  caller.turn(on);
  explained = false;
  say(on ? "The caller is on" : "");
}

watchSteps((game, was) => {
  const calling = canCall && caller.isOn();
  if (calling) say(game.call);
  const asked = game.questions[0]?.text;
  const changes = game.changes.filter((each) => !game.call.includes(each));
  spoken = [
    !(calling && localVoice()) && game.call,
    asked !== was.questions[0]?.text && asked,
    ...changes,
  ]
    .filter(Boolean)
    .join(". ");
});

/** Cuts short whatever was being said, which may no longer be true. @param {string} words */
function say(words) {
  speechSynthesis.cancel();
  if (!words) return;
  const voice = localVoice();
  if (!voice) {
    // After the switch's own event, which clears messages.
    if (!explained) setTimeout(toast, 0, NO_VOICE);
    explained = true;
    return;
  }
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.onerror = ({ error }) =>
    error === "not-allowed" && toast("Tap anywhere, and the browser will let the caller speak.");
  speechSynthesis.speak(utterance);
}
