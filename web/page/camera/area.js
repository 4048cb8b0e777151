// The picture in the guide, on which a rolling area is marked.
import { attempt } from "../core/api.js";
import { el } from "../core/dom.js";
import { state } from "../core/state.js";
import { aspect, picture } from "./picture.js";

/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.04;

/** @type {{corner: number[], area: number[] | null} | null} */
let drag = null;

/** The picture on which the area is dragged out. Arrow keys move it, and with Shift resize it. */
export function rollingArea() {
  const area = drag?.area ?? state().camera.area;
  const inset =
    area &&
    [area[1], 1 - area[2], 1 - area[3], area[0]].map((share) => `${share * 100}%`).join(" ");
  return el(
    "div.marking",
    {
      style: { "--aspect": aspect() },
      tabindex: 0,
      role: "application",
      "aria-label": "Rolling area. Arrows move it; Shift and arrows resize it.",
      onpointerdown: (/** @type {PointerEvent} */ event) => {
        drag = { corner: shareAt(event), area: null };
        /** @type {Element} */ (event.currentTarget).setPointerCapture(event.pointerId);
      },
      onpointermove: (/** @type {PointerEvent} */ event) => {
        if (!drag) return;
        const [[x, y], [u, v]] = [shareAt(event), drag.corner];
        drag.area = [Math.min(x, u), Math.min(y, v), Math.max(x, u), Math.max(y, v)];
      },
      onlostpointercapture: async () => {
        const area = drag?.area;
        drag = null;
        if (area) await attempt("/api/area", { area });
      },
      onkeydown: nudge,
    },
    picture(true),
    inset && el("div.area", { style: { inset } }),
  );
}

/** @param {number} share */
const clamp = (share) => Math.min(1, Math.max(0, share));

/** @param {PointerEvent} event */
function shareAt(event) {
  const box = /** @type {Element} */ (event.currentTarget).getBoundingClientRect();
  return [
    clamp((event.clientX - box.left) / box.width),
    clamp((event.clientY - box.top) / box.height),
  ];
}

/** @param {KeyboardEvent} event */
function nudge(event) {
  const way = ARROWS[event.key];
  if (!way) return;
  event.preventDefault();
  const area = (state().camera.area ?? [0, 0, 1, 1]).map((share, side) =>
    clamp(share + (event.shiftKey && side < 2 ? 0 : way[side % 2] * KEY_STEP)),
  );
  attempt("/api/area", { area });
}
