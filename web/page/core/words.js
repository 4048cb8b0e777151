// Names and numbers, as they are shown.
import { el } from "./dom.js";

/** A name, kept apart from the words around it, whichever way its script runs. @param {string} name */
export const named = (name) => el("bdi", {}, name);

/** @param {number} points */
export const figure = (points) => points.toLocaleString("en");

/** @param {string} iso a date, or a moment @param {Intl.DateTimeFormatOptions} [more] */
export const day = (iso, more) =>
  new Date(iso.includes("T") ? iso : `${iso}T12:00`).toLocaleString(undefined, {
    dateStyle: "long",
    ...more,
  });
