// Describes elements, and brings the page into line with a description. Elements that stay are
// changed in place, so focus, scrolling and a press under way survive. Text only ever becomes text
// nodes, so a name cannot turn into markup.

/** @typedef {Record<string, any>} Attributes */
/** @typedef {{tag: string, attributes: Attributes, children: Child[]}} View */
/** @typedef {View | Element | string | number | boolean | null | undefined | Children} Child */
/** @typedef {Child[]} Children */

const SVG = "http://www.w3.org/2000/svg";

/** @type {WeakMap<Node, string>} */
const keys = new WeakMap();
/** @type {WeakMap<Element, Attributes>} */
const drawn = new WeakMap();
/** @type {WeakSet<Element>} those whose listener is waiting for an answer */
const busy = new WeakSet();
let draw = () => {};
let due = false;

/**
 * @param {string} tag a name and classes, as in "p.note" or "svg:line"
 * @param {Attributes} [attributes] those that begin with "on" are listeners, and `ondraw` is called
 *   after each drawing; `key` tells the rows of a list apart; `style` is an object
 * @param {...Child} children
 * @returns {View}
 */
export function el(tag, attributes = {}, ...children) {
  return { tag, attributes, children };
}

/** @param {() => void} drawing what `redraw` does */
export function drawWith(drawing) {
  draw = drawing;
}

/** Draws the page again, once the code that is running has finished. */
export function redraw() {
  if (due) return;
  due = true;
  queueMicrotask(() => {
    due = false;
    draw();
  });
}

/** Makes `parent` hold these children. @param {Element} parent @param {...Child} children */
export function render(parent, ...children) {
  const old = new Map([...parent.childNodes].map((node) => [keys.get(node), node]));
  const wanted = keyed(children, "").map(([key, child]) => {
    const node = child instanceof Element ? child : (old.get(key) ?? create(child));
    old.delete(key);
    keys.set(node, key);
    return { node, child };
  });
  const staying = new Set(wanted.map(({ node }) => node));
  for (const node of [...parent.childNodes]) if (!staying.has(node)) node.remove();
  let next = parent.firstChild;
  for (const { node, child } of wanted) {
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);
    if (typeof child === "string") {
      if (node.nodeValue !== child) node.nodeValue = child;
    } else if (!(child instanceof Element)) update(/** @type {HTMLElement} */ (node), child);
  }
}

/**
 * Flattens children, and gives each a key. Without a `key`, a child
 * is known by its place in the description, where absent ones count too.
 * @param {Child[]} children
 * @param {string} path
 * @returns {[string, View | Element | string][]}
 */
function keyed(children, path) {
  return children.flatMap((child, place) => {
    if (Array.isArray(child)) return keyed(child, `${path}${place}/`);
    if (child instanceof Element) return [[`${path}${place} element`, child]];
    if (child && typeof child === "object") {
      const { key } = child.attributes;
      return [[`${path}${key === undefined ? place : `=${key}`} ${child.tag}`, child]];
    }
    return child === true || (!child && child !== 0) ? [] : [[`${path}${place}`, String(child)]];
  });
}

/** @param {View | string} child @returns {ChildNode} */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  const [name] = child.tag.split(".");
  return name.startsWith("svg:")
    ? document.createElementNS(SVG, name.slice(4))
    : document.createElement(name);
}

/** @param {HTMLElement} node @param {View} view */
function update(node, { tag, attributes, children }) {
  const classes = [...tag.split(".").slice(1), attributes.class].flat().filter(Boolean).join(" ");
  /** @type {Attributes} */
  const now = { ...attributes, class: classes || null, "data-busy": busy.has(node) };
  const was = drawn.get(node) ?? {};
  drawn.set(node, now);
  render(node, ...children);
  for (const name of Object.keys({ ...was, ...now })) {
    if (name === "key" || name === "ondraw") continue;
    if (name === "style") setStyle(node, was.style ?? {}, now.style ?? {});
    else if (name.startsWith("on")) node.addEventListener(name.slice(2), listener);
    else if (name === "value" || name === "checked") setInput(node, name, was[name], now[name]);
    else if (was[name] !== now[name]) setAttribute(node, name, now[name]);
  }
  now.ondraw?.(node);
}

/** @param {Element} node @param {string} name @param {any} value */
function setAttribute(node, name, value) {
  const absent = value === false && !name.startsWith("aria-");
  if (absent || value === null || value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, value === true && !name.startsWith("aria-") ? "" : value);
}

/** @param {HTMLElement} node @param {Attributes} was @param {Attributes} now */
function setStyle(node, was, now) {
  for (const name of Object.keys({ ...was, ...now })) {
    if (was[name] !== now[name]) node.style.setProperty(name, now[name] ?? null);
  }
}

/** Sets a field, unless it is being typed in or sent. @param {any} node @param {string} name @param {any} was @param {any} now */
function setInput(node, name, was, now) {
  const inUse = busy.has(node) || (name === "value" && node === document.activeElement);
  const value = name === "value" ? String(now ?? "") : Boolean(now);
  if (node[name] !== value && (was !== now || !inUse)) node[name] = value;
}

/**
 * Calls an element's listener. Presses are ignored while its promise is pending, unless it has
 * `data-queues`, and so keeps them in order itself.
 * @param {Event} event
 */
async function listener(event) {
  const node = /** @type {Element} */ (event.currentTarget);
  if (event.type === "submit") event.preventDefault();
  const isPress = event.type === "click" || event.type === "submit";
  if (isPress && busy.has(node) && !node.hasAttribute("data-queues")) return event.preventDefault();
  const answer = drawn.get(node)?.[`on${event.type}`]?.(event);
  // A box that is being ticked would be drawn unticked, before its own listener has heard.
  if (!(event.type === "click" && event.target instanceof HTMLInputElement)) redraw();
  if (!(answer instanceof Promise)) return;
  busy.add(node);
  try {
    await answer;
  } finally {
    busy.delete(node);
    redraw();
  }
}
