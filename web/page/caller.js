// The caller, and the same words for a screen reader. Only the device that turned it on speaks.
import { watch } from "./api.js";
import { fill, part } from "./dom.js";

// Browsers speak only after a tap, so this is not remembered.
export let calling = false;

export const canCall = "speechSynthesis" in window;

/** @param {boolean} on */
export function setCalling(on) {
  calling = on;
  say(on ? "The caller is on" : "");
}

watch(({ game }, earlier) => {
  const was = earlier?.game;
  if (!game || was?.id !== game.id || (was.revision === game.revision && was.banking === game.banking)) return;
  if (calling) say(game.call);
  const asked = game.questions[0]?.text;
  const turn = game.turn && game.turn.player !== was.turn?.player && `${game.turn.name} to play`;
  const words = [!calling && game.call, turn, asked !== was.questions[0]?.text && asked, ...game.changes];
  fill(part("spoken"), words.filter(Boolean).join(". "));
});

/** Cuts short whatever was being said, which may no longer be true. @param {string} words */
function say(words) {
  speechSynthesis.cancel();
  if (!words) return;
  const utterance = new SpeechSynthesisUtterance(words);
  // Some voices send their text away to be spoken.
  const voices = speechSynthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith("en"));
  if (voices.length) utterance.voice = voices.find((voice) => voice.default) ?? voices[0];
  utterance.lang = "en";
  speechSynthesis.speak(utterance);
}
