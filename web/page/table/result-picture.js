// The result as a picture, to share or to save. It is drawn on this device.
import { encoded, save } from "../core/files.js";
import { day, figure } from "../core/words.js";
import { EMBLEMS, hue } from "../parts/badge.js";

const [WIDTH, MARGIN, TOP, ROW] = [1080, 60, 250, 116]; // pixels

/** @param {Sent.GameView} game @param {Sent.ReviewView} review */
export async function sharePicture(game, review) {
  const blob = encoded(drawn(game, review), "image/png");
  const file = new File([blob], `farklecam-${game.date.slice(0, 10)}.png`, { type: "image/png" });
  if (!navigator.canShare?.({ files: [file] })) return save(file, file.name);
  await navigator
    .share({ files: [file] })
    .catch((error) => error.name === "AbortError" || save(file, file.name));
}

/** One of the stylesheets' values. @param {string} name @param {string} [className] that sets it */
function styled(name, className = "") {
  const probe = document.body.appendChild(
    Object.assign(document.createElement("i"), { className }),
  );
  const value = getComputedStyle(probe).getPropertyValue(name);
  probe.remove();
  return value;
}

/** @param {Sent.GameView} game @param {Sent.ReviewView} review */
function drawn(game, { players }) {
  const size = { width: WIDTH, height: TOP + ROW * players.length + MARGIN / 2 };
  const canvas = Object.assign(document.createElement("canvas"), size);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @param {string} text @param {string} font @param {string} ink @param {number[]} at x, y and the most width @param {CanvasTextAlign} [textAlign] */
  function write(text, font, ink, [x, y, most], textAlign = "left") {
    Object.assign(pen, { font: `${font} ${styled("--sans")}`, fillStyle: styled(ink), textAlign });
    pen.fillText(text, x, y, most);
  }

  pen.fillStyle = styled("--felt");
  pen.fillRect(0, 0, size.width, size.height);
  const across = WIDTH - 2 * MARGIN;
  write(game.result ?? "", "700 68px", "--gold", [MARGIN, 120, across]);
  write(`${game.rules.name} · ${day(game.date)}`, "34px", "--felt-faint", [MARGIN, 180, across]);
  for (const [row, { look, place, name, total, sentence }] of players.entries()) {
    const [x, y] = [MARGIN + 105, TOP + row * ROW];
    pen.fillStyle = styled("--hue", hue(look));
    pen.beginPath();
    pen.arc(MARGIN + 42, y + 42, 42, 0, 2 * Math.PI);
    pen.fill();
    pen.setTransform(2.3, 0, 0, 2.3, MARGIN + 14.4, y + 14.4);
    pen.fillStyle = "#fff";
    pen.fill(new Path2D(EMBLEMS[look.emblem][1]), "evenodd");
    pen.resetTransform();
    write(`${place}  ${name}`, "700 42px", "--felt-ink", [x, y + 38, 620]);
    write(figure(total), "700 46px", "--gold", [WIDTH - MARGIN, y + 38, 220], "right");
    write(sentence, "28px", "--felt-faint", [x, y + 78, WIDTH - MARGIN - x]);
  }
  return canvas;
}
