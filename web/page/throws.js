// A turn's throws as rows of dice, with the keeps to choose from.
import { state, tap } from "./api.js";
import { die } from "./dice.js";
import { button, el, figure } from "./dom.js";

/**
 * @param {Record<string, any>} turn
 * @param {(thrown: Record<string, any>, place: number) => void} mend called when a die is tapped
 * @param {number} [landed] the throw to show tumbling in
 */
export function throwRows(turn, mend, landed) {
  const last = turn.throws.findLast((thrown) => thrown.counts);
  return el(
    "ol.throws",
    {},
    turn.throws.map((thrown) => {
      const dice = thrown.dice.map((each, place) =>
        button(die(each.face), () => mend(thrown, place), {
          class: `die-button ${each.kept ? "kept" : ""} ${each.unsure || !each.face ? "unsure" : ""}`,
          "aria-label": `${each.face || "Unseen die"}${each.kept ? ", kept" : ""}${each.unsure ? ", unsure" : ""}`,
          "data-key": `${thrown.move}-${place}`,
          disabled: !state.may_play,
        }),
      );
      const worth = !thrown.counts ? "Doesn't count" : thrown.points ? `+${figure(thrown.points)}` : "no score";
      const kinds = [thrown === last && "last", !thrown.counts && "stray", thrown.move === landed && "landed"];
      const offer = state.may_play && thrown.hand_over;
      return el(
        "li",
        { class: kinds.filter(Boolean).join(" ") },
        el("div.dice", {}, dice),
        el("span.worth", {}, worth),
        offer && button(offer.label, () => tap(offer.tap), { class: "small" }),
        thrown === last && !turn.ending && keepChoices(thrown, tap, turn.advised_keep),
      );
    }),
  );
}

/** @param {Record<string, any>} thrown @param {(tap: import("./api.js").Tap) => any} send @param {number[]} [advised] */
export function keepChoices(thrown, send, advised) {
  if (thrown.keeps.length < 2 || !state.may_play) return null;
  const choice = (keep) =>
    button(
      [keep.faces.map(die), el("b", {}, figure(keep.points)), `${keep.faces}` === `${advised}` && el("small", {}, "Coach")],
      () => send({ do: "keep", move: thrown.move, faces: keep.faces }),
      { class: "keep", "aria-pressed": keep.chosen, "aria-label": `Keep ${keep.faces.join(" ")} for ${keep.points}` },
    );
  return el("div.keeps", { role: "group", "aria-label": "Keep" }, el("span", {}, "Keep"), thrown.keeps.map(choice));
}
