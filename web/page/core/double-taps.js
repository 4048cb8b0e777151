// Drops the second half of a double tap, which would land on whatever the first brought up.
// A button that is meant to be pressed again and again has `data-repeats`.

export const DOUBLE_TAP = 450; // milliseconds
const NEAR = 24; // pixels
const REPEATING = "[data-repeats], input, select, label, summary";

/** @type {{time: number, x: number, y: number, repeating: Element | null} | null} */
let last = null;

addEventListener(
  "click",
  (event) => {
    // The keyboard's clicks, and those that a label passes on, are no taps.
    if (!event.detail || !(event.target instanceof Element)) return;
    const [time, x, y] = [performance.now(), event.clientX, event.clientY];
    const repeating = event.target.closest("label") ?? event.target.closest(REPEATING);
    const double =
      last && time - last.time < DOUBLE_TAP && Math.hypot(x - last.x, y - last.y) < NEAR;
    if (double && !(repeating && repeating === last?.repeating)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = { time, x, y, repeating };
  },
  { capture: true },
);
