// Which voice the caller speaks in. Each device remembers its own.
import { redraw } from "../core/dom.js";

const KEY = "voice";
// Apple's joke voices and its old robots: Safari gives their identifiers, and Chrome their names.
const ODD_MAKES = /com\.apple\.(speech\.synthesis\.voice\.(?!alex)|eloquence\.)/i;
const ODD_NAMES =
  /^(Albert|Bad News|Bahh|Bells|Boing|Bubbles|Cellos|Deranged|Eddy|Flo|Fred|Good News|Grandma|Grandpa|Hysterical|Jester|Junior|Kathy|Organ|Pipe Organ|Ralph|Reed|Rocko|Sandy|Shelley|Superstar|Trinoids|Whisper|Wobble|Zarvox)\b/;
const FINE = /premium|enhanced|natural/i;

export const canCall = "speechSynthesis" in window;

if (canCall) {
  speechSynthesis.getVoices(); // some browsers begin to list them only when asked
  speechSynthesis.onvoiceschanged = redraw;
}

/** This device's own English voices, the best first. Any other sends its text to a service. */
export function voices() {
  const all = speechSynthesis.getVoices();
  const hasDefault = all.filter((each) => each.default).length === 1; // Safari marks them all
  /** Scores a voice by a list of merits, the weightiest first. @param {SpeechSynthesisVoice} voice */
  const merits = (voice) =>
    [
      !(ODD_MAKES.test(voice.voiceURI) || ODD_NAMES.test(voice.name)),
      hasDefault && voice.default,
      FINE.test(`${voice.voiceURI} ${voice.name}`),
      voice.lang.replace("_", "-") === navigator.language,
      /^en.(US|GB)/.test(voice.lang),
    ].reduce((rank, merit) => 2 * rank + Number(merit), 0);
  const usable = all.filter((each) => each.localService && each.lang.startsWith("en"));
  return usable.sort((a, b) => merits(b) - merits(a));
}

/** @returns {SpeechSynthesisVoice | undefined} */
export function chosenVoice() {
  const usable = voices();
  return usable.find((each) => each.voiceURI === localStorage.getItem(KEY)) ?? usable[0];
}

/** @param {string} uri */
export const chooseVoice = (uri) => localStorage.setItem(KEY, uri);
