// Names and numbers, as they are shown.
import { el } from "./dom.js";

/** A name, kept apart from the words around it, whichever way its script runs. @param {string} name */
export const named = (name) => el("bdi", {}, name);

/** @param {number} points */
export const figure = (points) => points.toLocaleString("en");
