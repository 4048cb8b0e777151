// Seats for computer players.
import { select } from "../core/controls.js";

/** @typedef {NonNullable<Sent.SeatView["computer"]>} Strength */

/** @type {[Strength, string][]} */
export const STRENGTHS = [
  ["easy", "Easy"],
  ["medium", "Medium"],
  ["hard", "Hard"],
];

/** A name that nobody has. @param {{name: string}[]} seated */
export function computerName(seated) {
  const taken = seated.map(({ name }) => name.trim().toLowerCase());
  const names = Array.from({ length: taken.length + 1 }, (_, i) =>
    i ? `Robot ${i + 1}` : "Robot",
  );
  return names.find((name) => !taken.includes(name.toLowerCase())) ?? "";
}

/** @param {Sent.SeatView} seat */
export const strengthChooser = (seat) =>
  select(STRENGTHS, seat.computer ?? "", (computer) => Object.assign(seat, { computer }), {
    "aria-label": `Strength of ${seat.name}`,
  });
