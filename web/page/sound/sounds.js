// Sounds, made of a few tones each. Phones start silent, so that the table does not chorus.
import { preference } from "../core/screen.js";
import { state, watchSteps } from "../core/state.js";
import { watchQuestions } from "./asking.js";

/** @typedef {[start: number, length: number, semitones: number, slide?: number]} Note above A 440 */

/** @type {Record<NonNullable<Sent.GameView["sound"]> | "question", [OscillatorType, Note[]]>} */
const TUNES = {
  throw: [
    "triangle",
    [
      [0, 0.04, 14, -12],
      [0.06, 0.04, 19, -12],
      [0.1, 0.05, 16, -12],
    ],
  ],
  bank: [
    "sine",
    [
      [0, 0.12, 15],
      [0.09, 0.5, 22],
      [0.09, 0.3, 34],
    ],
  ],
  farkle: [
    "triangle",
    [
      [0, 0.22, -2, -1],
      [0.22, 0.22, -4, -1],
      [0.44, 0.6, -7, -5],
    ],
  ],
  // It waits for the sound of the throw or the bank that brought it.
  question: [
    "sine",
    [
      [0.5, 0.3, 12],
      [0.7, 0.3, 8],
      [0.9, 0.7, 17, 3],
    ],
  ],
  "hot dice": ["triangle", [3, 7, 10, 15, 19, 22, 27].map((pitch, i) => [i * 0.05, 0.2, pitch])],
  win: [
    "triangle",
    [
      [0, 0.15, 3],
      [0.15, 0.15, 7],
      [0.3, 0.15, 10],
      [0.45, 0.3, 15],
      [0.75, 0.15, 10],
      [0.9, 1, 15],
      [0.9, 1, 19],
      [0.9, 1, 22],
    ],
  ],
};
const LOUDNESS = 0.16;

export const sounds = preference("sounds", () => state().host);

/** @type {AudioContext | undefined} */
let audio;

// Browsers allow sound only after a tap.
for (const gesture of ["click", "keydown"]) {
  addEventListener(gesture, () => {
    audio ??= new AudioContext();
    audio.resume();
  });
}

watchSteps(({ sound }) => sound && ring(sound));
watchQuestions(() => ring("question"));

/** @param {keyof typeof TUNES} sound */
function ring(sound) {
  if (!sounds.isOn()) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") return; // or all would be played at the first tap
  const [type, notes] = TUNES[sound];
  for (const note of notes) play(audio, type, note);
}

/** @param {AudioContext} audio @param {OscillatorType} type @param {Note} note */
function play(audio, type, [start, length, semitones, slide = 0]) {
  const [from, to] = [audio.currentTime + start, audio.currentTime + start + length];
  const tone = new OscillatorNode(audio, { type });
  tone.detune
    .setValueAtTime(100 * semitones, from)
    .linearRampToValueAtTime(100 * (semitones + slide), to);
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain
    .setValueAtTime(0, from)
    .linearRampToValueAtTime(LOUDNESS, from + 0.005)
    .exponentialRampToValueAtTime(0.001, to);
  tone.connect(volume).connect(audio.destination);
  tone.start(from);
  tone.stop(to);
}
