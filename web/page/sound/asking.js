// When a question is put aloud: as it appears, and once more as the next turn ends.
import { watch } from "../core/state.js";

/** Names the question in view, or is "" if there is none. @param {Sent.GameView | null | undefined} game */
export function questionKey(game) {
  const question = game?.questions[0];
  const about = game?.where
    ? [!game.where.yes]
    : question && [question.move, question.die, question.text];
  return about ? [game?.id, ...about].join() : "";
}

/** @param {(text: string) => void} ask */
export function watchQuestions(ask) {
  let repeated = "";
  watch(({ game }, earlier) => {
    const [key, was] = [questionKey(game), earlier?.game];
    if (!(game && was && key)) return;
    const ended = game.stamp !== was.stamp && ["bank", "farkle"].includes(game.sound ?? "");
    const isNew = key !== questionKey(was);
    if (!isNew && !(ended && repeated !== key)) return;
    repeated = isNew ? "" : key;
    ask(game.where?.text ?? game.questions[0].text);
  });
}
