// The live picture. Each frame is fetched only once the last is shown, and only while it is in view.
import { state } from "./api.js";
import { deadline } from "./deadline.js";
import { el } from "./dom.js";

const BETWEEN_FRAMES = { moving: 90, still: 300 };

/** @returns {HTMLElement} a frame that holds the picture and the rolling area */
export function livePicture() {
  const image = el("img", { alt: "What the camera sees, with each die's reading", draggable: "false" });
  const area = el("div.area", { hidden: true });
  const frame = el("div.picture", { hidden: true }, image, area);

  async function refresh() {
    if (!frame.isConnected) return URL.revokeObjectURL(image.src);
    const box = frame.parentElement.getBoundingClientRect();
    if (!document.hidden && box.width && box.top < innerHeight && state.camera.status !== "off") {
      const response = await fetch("/api/picture", { signal: deadline(5000) }).catch(() => null);
      const jpeg = response?.status === 200 && (await response.blob().catch(() => null));
      const last = image.src;
      if (jpeg) image.src = URL.createObjectURL(jpeg);
      if (jpeg) await image.decode().catch(() => null);
      if (jpeg) URL.revokeObjectURL(last);
      frame.hidden = !jpeg;
    }
    if (state.camera.status === "off") frame.hidden = true;
    if (!frame.dataset.dragging) showArea(frame, state.camera.area);
    setTimeout(refresh, BETWEEN_FRAMES[state.camera.status === "moving" ? "moving" : "still"]);
  }

  setTimeout(refresh);
  return frame;
}

/** @param {HTMLElement} frame @param {number[] | null} shares left, top, right and bottom */
export function showArea(frame, shares) {
  const area = frame.querySelector(".area");
  area.hidden = !shares;
  if (!shares) return;
  const [left, top, right, bottom] = shares;
  area.style.inset = [top, 1 - right, 1 - bottom, left].map((share) => `${share * 100}%`).join(" ");
}
