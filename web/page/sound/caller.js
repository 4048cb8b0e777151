// The caller, and the same words for a screen reader. Only the device that turned it on speaks.
import { select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { preference } from "../core/screen.js";
import { watch, watchSteps } from "../core/state.js";
import { watchQuestions } from "./asking.js";
import { canCall, chooseVoice, chosenVoice, voices } from "./voices.js";

export const caller = preference("caller", () => false);
export const everyFace = preference("faces", () => false);

const NO_VOICE =
  "The caller is silent: this device has no English voice of its own, and any other would send the names away to be spoken. Add one in the system's speech settings.";

const NEEDS_A_TAP = "Tap anywhere, and the browser will let the caller speak.";
const SLOWEST_START = 2000; // milliseconds

let spoken = "";
let [explained, allowed] = [false, false];

// An iPhone ignores all speech, and raises no event, until a page has once spoken inside a tap.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    if (allowed || !canCall || !caller.isOn() || !chosenVoice()) return;
    allowed = true;
    sayNext("");
  });
}

export const spokenView = () => el("p.unseen", { role: "status" }, spoken);

/** @param {boolean} on */
export function setCalling(on) {
  caller.turn(on);
  explained = false;
  say(on ? "The caller is on" : "");
}

/** The choice of voice, shown while the caller is on. Each is heard as it is chosen. */
export function voiceChoice() {
  const usable = canCall && caller.isOn() ? voices() : [];
  /** @type {[string, string][]} */
  const options = usable.map((each) => [each.voiceURI, each.name]);
  const tryOut = (/** @type {string} */ uri) => {
    chooseVoice(uri);
    say("Ann banks 500.");
  };
  return (
    usable.length > 1 &&
    el("label", {}, "The caller's voice", select(options, chosenVoice()?.voiceURI ?? "", tryOut))
  );
}

watchSteps((game) => {
  const [calling, call] = [
    canCall && caller.isOn(),
    everyFace.isOn() ? game.call_with_faces : game.call,
  ];
  // What is being said may finish, unless the game has been mended or has run ahead of the caller.
  if (calling && (game.changes.length || speechSynthesis.pending)) say(call);
  else if (calling && call) sayNext(call);
  const changes = game.changes.filter((each) => !call.includes(each));
  spoken = [!(calling && chosenVoice()) && game.call_with_faces, ...changes]
    .filter(Boolean)
    .join(" ");
});

watchQuestions((text) => {
  if (canCall && caller.isOn() && chosenVoice()) sayNext(text);
  else spoken = `${spoken} ${text}`;
});

// The coach's words may come a moment after their throw, or only once it is checked.
watch(({ game }, earlier) => {
  const [words, was] = [game?.turn?.advice?.aloud, earlier?.game];
  const isNew = was && (was.stamp !== game?.stamp || was.turn?.advice?.aloud !== words);
  if (words && isNew && canCall && caller.isOn()) sayNext(words);
});

/** Cuts short whatever was being said, which may no longer be true. @param {string} words */
function say(words) {
  speechSynthesis.cancel();
  if (words) sayNext(words);
}

/** @param {string} words */
function sayNext(words) {
  const voice = chosenVoice();
  if (!voice) {
    // After the switch's own event, which clears messages.
    if (!explained) setTimeout(toast, 0, NO_VOICE);
    explained = true;
    return;
  }
  const utterance = new SpeechSynthesisUtterance(words);
  utterance.voice = voice;
  utterance.lang = voice.lang;
  utterance.onstart = () => {
    allowed = true;
  };
  if (!allowed) setTimeout(() => allowed || toast(NEEDS_A_TAP), SLOWEST_START);
  speechSynthesis.speak(utterance);
}
