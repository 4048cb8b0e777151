// The caller, and the same words for a screen reader. Only the device that turned it on speaks.
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { preference } from "../core/screen.js";
import { watchSteps } from "../core/state.js";

export const canCall = "speechSynthesis" in window;
export const caller = preference("caller", () => false);

let spoken = "";

export const spokenView = () => el("p.unseen", { role: "status" }, spoken);

/** @param {boolean} on */
export function setCalling(on) {
  caller.turn(on);
  say(on ? "The caller is on" : "");
}

watchSteps((game, was) => {
  const calling = canCall && caller.isOn();
  if (calling) say(game.call);
  const asked = game.questions[0]?.text;
  const changes = game.changes.filter((each) => !game.call.includes(each));
  spoken = [!calling && game.call, asked !== was.questions[0]?.text && asked, ...changes]
    .filter(Boolean)
    .join(". ");
});

/** Cuts short whatever was being said, which may no longer be true. @param {string} words */
function say(words) {
  speechSynthesis.cancel();
  if (!words) return;
  const utterance = new SpeechSynthesisUtterance(words);
  // Some voices send their text away to be spoken.
  const voices = speechSynthesis
    .getVoices()
    .filter((voice) => voice.localService && voice.lang.startsWith("en"));
  if (voices.length) utterance.voice = voices.find((voice) => voice.default) ?? voices[0];
  utterance.lang = "en";
  utterance.onerror = ({ error }) =>
    error === "not-allowed" && toast("Tap anywhere, and the browser will let the caller speak.");
  speechSynthesis.speak(utterance);
}
