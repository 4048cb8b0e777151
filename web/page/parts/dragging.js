// Reorders a list by dragging a row's handle, or by the arrow keys on it.
import { button } from "../core/controls.js";
import { redraw } from "../core/dom.js";

/** @type {unknown} */
let lifted = null;

/** @param {unknown} item */
export const isLifted = (item) => item === lifted;

/**
 * The handle of one `li`, whose list shows `items` in order.
 * @template T
 * @param {T[]} items which it reorders in place
 * @param {T} item
 * @param {string} label
 */
export function dragHandle(items, item, label) {
  const moveTo = (/** @type {number} */ place) => {
    if (place >= 0 && place < items.length)
      items.splice(place, 0, ...items.splice(items.indexOf(item), 1));
  };

  /** The window listens, since a row that moves loses the pointer. @param {PointerEvent} down */
  function onpointerdown(down) {
    const list = /** @type {Element} */ (down.currentTarget).closest("ol");
    const drag = new AbortController();
    const follow = (/** @type {PointerEvent} */ { clientY }) => {
      const boxes = [...(list?.children ?? [])].map((row) => row.getBoundingClientRect());
      moveTo(boxes.findIndex(({ top, bottom }) => top <= clientY && clientY < bottom));
      redraw();
    };
    const drop = () => {
      drag.abort();
      lifted = null;
      redraw();
    };
    lifted = item;
    addEventListener("pointermove", follow, drag);
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, drop, drag);
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [step, handle] = [{ ArrowUp: -1, ArrowDown: 1 }[event.key], event.currentTarget];
    if (!step) return;
    event.preventDefault();
    moveTo(items.indexOf(item) + step);
    requestAnimationFrame(() => /** @type {HTMLElement} */ (handle).focus());
  }

  const own = { class: "handle quiet", title: "Drag, or use the arrow keys", "aria-label": label };
  return button("↕", () => {}, { ...own, onpointerdown, onkeydown });
}
