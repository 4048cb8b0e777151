// A short list of named figures.

import { el } from "../core/dom.js";

/** @import { Attributes } from "../core/dom.js" */

/** @param {[string, string][]} facts the name and value of each @param {Attributes} [attributes] */
export const factList = (facts, attributes = {}) =>
  el(
    "dl.facts",
    attributes,
    facts.map(([name, value]) => el("div", {}, el("dt", {}, name), el("dd", {}, value))),
  );
