// Builds elements. Text only ever becomes text nodes, so a name cannot turn into markup.

/** @typedef {Node | string | number | false | null | undefined | Child[]} Child */

/**
 * @param {string} tag a name and classes, as in "p.note"
 * @param {Record<string, any>} [attributes] those that begin with "on" are listeners
 * @param {...Child} children
 * @returns {any}
 */
export function el(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = name.startsWith("svg:")
    ? document.createElementNS("http://www.w3.org/2000/svg", name.slice(4))
    : document.createElement(name);
  for (const [key, value] of Object.entries(attributes)) {
    if (value === null || value === undefined) continue;
    if (key.startsWith("on")) node.addEventListener(key.slice(2), value);
    else if (key.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(key, value);
    else if (value) node.setAttribute(key, "");
  }
  node.classList.add(...classes);
  node.append(...nodes(children));
  return node;
}

/** @param {Child} label @param {() => any} onclick @param {Record<string, any>} [attributes] */
export function button(label, onclick, attributes = {}) {
  return el("button", { type: "button", onclick, ...attributes }, label);
}

/** @param {Child} label @param {boolean} checked @param {(on: boolean) => any} changed */
export function checkbox(label, checked, changed) {
  const box = el("input", { type: "checkbox", checked, onchange: () => changed(box.checked) });
  return el("label.choice", {}, box, el("span", {}, label));
}

/** Replaces what a node holds, and leaves the keyboard where it was. @param {Element} node @param {...Child} children */
export function fill(node, ...children) {
  const controls = () => [...node.querySelectorAll("button, a, input, select")];
  const identity = (control) => control.dataset.key ?? control.ariaLabel ?? control.textContent;
  const index = controls().indexOf(document.activeElement);
  const focused = index < 0 ? null : identity(document.activeElement);
  node.replaceChildren(...nodes(children));
  if (index < 0) return;
  const same = controls().find((control) => focused && identity(control) === focused);
  (same ?? controls()[index])?.focus({ preventScroll: true });
}

/** A name, kept apart from the words around it, whichever way its script runs. @param {string} name */
export const named = (name) => el("bdi", {}, name);

/** @param {number} points */
export const figure = (points) => points.toLocaleString("en");

/** @param {number} count */
export const countDice = (count) => (count === 1 ? "1 die" : `${count} dice`);

/** @param {string} id */
export const part = (id) => document.getElementById(id);

/** @param {Child[]} children */
function nodes(children) {
  return children.flat(Infinity).filter((child) => child || child === 0);
}
