// Buttons and fields.
import { el } from "./dom.js";
import { toast } from "./messages.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {Child} label @param {(event: MouseEvent) => any} onclick @param {Attributes} [attributes] */
export function button(label, onclick, attributes = {}) {
  const hasIcon = [label].flat().some((/** @type {any} */ each) => each?.tag === "svg:svg.icon");
  return el(
    hasIcon ? "button.with-icon" : "button",
    { type: "button", onclick, ...attributes },
    label,
  );
}

/** @param {Child} label @param {boolean} checked @param {(on: boolean) => any} changed */
export function checkbox(label, checked, changed) {
  const onchange = (/** @type {any} */ event) => changed(event.target.checked);
  return el(
    "label.choice",
    {},
    el("input", { type: "checkbox", checked, onchange }),
    el("span", {}, label),
  );
}

/** @param {string} value @param {(text: string) => any} typed @param {Attributes} [attributes] */
export function field(value, typed, attributes = {}) {
  const oninput = (/** @type {any} */ event) => typed(event.target.value);
  return el("input", { value, oninput, autocomplete: "off", dir: "auto", ...attributes });
}

/**
 * @param {[string, string][]} options the value and the label of each
 * @param {string} value
 * @param {(value: string) => any} chosen
 * @param {Attributes} [attributes]
 */
export function select(options, value, chosen, attributes = {}) {
  const onchange = (/** @type {any} */ event) => chosen(event.target.value);
  const option = (/** @type {[string, string]} */ [value, label]) => el("option", { value }, label);
  return el("select", { value, onchange, ...attributes }, options.map(option));
}

/**
 * A button that keeps its place, and the focus, while it cannot be used. A press then shows its
 * `title`, which says why not.
 * @param {Child} label
 * @param {unknown} usable
 * @param {() => any} onclick
 * @param {Attributes} [attributes]
 */
export function steadyButton(label, usable, onclick, attributes = {}) {
  const press = () => (usable ? onclick() : toast(attributes.title || ""));
  return button(label, press, { "aria-disabled": !usable, ...attributes });
}

/** Buttons of which one is chosen. @param {[string, string][]} options @param {string} value @param {(value: string) => any} chosen */
export function choices(options, value, chosen) {
  const each = (/** @type {[string, string]} */ [own, label]) =>
    button(label, () => chosen(own), { "aria-pressed": own === value, "data-repeats": true });
  return el("div.buttons.choices", {}, options.map(each));
}
