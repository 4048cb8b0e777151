// The choice of game, and the editor for a family's own rules.
import { ask, attempt } from "../core/api.js";
import { button, checkbox, field, select } from "../core/controls.js";
import { el } from "../core/dom.js";
import { toast } from "../core/messages.js";
import { state } from "../core/state.js";
import { icon } from "../parts/icons.js";
import { howToPlaySheet } from "./how-to-play.js";
import { inWords, ofAKind } from "./of-a-kind.js";

/** @import { fetched, Refusal } from "../core/api.js" */

const FIRST_GAMES = 2; // the rest are folded away
const UP_FRONT = "target";
/** @type {Record<string, string>} */
const GROUPS = {
  Scores: "What the dice score",
  Turns: "How a turn goes",
  Penalties: "What a farkle costs",
  Winning: "How the game ends",
};

/** @param {Sent.RuleSet} last the rules to begin from @param {ReturnType<typeof fetched>} box holds the rule sets */
export function rulesChooser(last, box) {
  const all = () => /** @type {Sent.RuleSets} */ (box.value);
  const base = () =>
    all().sets.find((set) => set.name === own.name && set.key === own.key) ?? plain();
  const plain = () => all().sets.find((set) => set.key === own.key) ?? all().sets[0];
  const options = () => [...all().scores, ...all().play];
  const folded = () =>
    options().filter((each) => each.name !== UP_FRONT && !unusable().includes(each));
  const own = { ...last, saveAs: "", clash: false };
  /** @param {Sent.RuleSet} set */
  const choose = (set) =>
    Object.assign(own, set, { saveAs: set.saved ? set.name : "", clash: false });
  own.saveAs = base().saved ? own.name : "";

  /** @param {string} name @param {string} reading */
  function set(name, reading) {
    own.readings = { ...own.readings, [name]: reading };
  }

  /** Scores that take six dice keep their values while there are five, but are not in play. */
  const unusable = () => options().filter((each) => each.needs_six && own.readings.dice === "5");

  function chosen(called = own.name) {
    const off = Object.fromEntries(unusable().map(({ name }) => [name, "0"]));
    return { rules: own.key, house: { ...own.readings, ...off, called } };
  }

  /** A name that was typed is meant to be saved, with or without a press of Save. */
  const saveIfNamed = async () => !own.saveAs.trim() || own.saveAs === own.name || save(false);

  /** @param {boolean} overwrite */
  async function save(overwrite) {
    try {
      const saved = await ask("/api/rule-sets", { ...chosen(own.saveAs), overwrite });
      await box.reload();
      choose(saved);
      toast(`Saved as ${saved.name}.`);
      return true;
    } catch (error) {
      const { status, message } = /** @type {Refusal} */ (error);
      own.clash = status === 409;
      toast(message);
      return false;
    }
  }

  async function remove() {
    if (await attempt("/api/host/rule-sets/remove", { name: own.name })) choose(plain());
    await box.reload();
  }

  /** @param {string} name */
  async function restore(name) {
    const restored = await attempt("/api/host/rule-sets/restore", { name });
    await box.reload();
    if (restored) choose(restored);
  }

  /** @param {Sent.RuleSet} each */
  const game = (each) =>
    button([el("b", {}, each.name), el("small", {}, each.about)], () => choose(each), {
      "aria-pressed": each === base(),
      "aria-label": each.name,
      "aria-description": each.about,
    });

  /** @param {Sent.OptionView} option */
  function setting({ name, label, readings, takes_times }) {
    const typed = (/** @type {string} */ reading) => set(name, reading);
    if (takes_times) return ofAKind(label, own.readings[name], typed);
    const input = readings.length
      ? select(
          readings.map((each) => [each, each]),
          own.readings[name],
          typed,
        )
      : field(own.readings[name], typed, { inputmode: "numeric" });
    return el("label.setting", {}, label, input);
  }

  /** @param {Sent.SwitchView} each */
  const flip = ({ game, name, reading, label }) =>
    game === own.key &&
    checkbox(label, own.readings[name] === reading, (on) =>
      set(name, on ? reading : plain().readings[name]),
    );

  function editor() {
    const groups = [...new Set(options().map((option) => option.group))];
    const onkeydown = (/** @type {KeyboardEvent} */ event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      save(false);
    };
    return el(
      "div.stack",
      {},
      el("div", {}, all().switches.map(flip)),
      el("p.note", {}, "0 switches a rule off."),
      groups.map((group) =>
        el(
          "details",
          {},
          el("summary", {}, GROUPS[group] ?? group),
          el(
            "div.stack",
            {},
            folded().map((option) => option.group === group && setting(option)),
          ),
        ),
      ),
      state().family &&
        el(
          "div.inline",
          {},
          el(
            "label",
            {},
            "Save these rules as",
            field(own.saveAs, (saveAs) => Object.assign(own, { saveAs, clash: false }), {
              onkeydown,
            }),
          ),
          button("Save", () => save(false)),
        ),
      el(
        "div.buttons",
        {},
        own.clash && state().host && button(`Replace ${own.saveAs}`, () => save(true)),
        base().saved && state().host && button(`Remove ${own.name}`, remove),
        state().host &&
          all().removed.map((name) =>
            button(`Bring back the earlier ${name}`, () => restore(name)),
          ),
      ),
    );
  }

  function view() {
    const upFront = all().sets.filter((each, place) => place < FIRST_GAMES || each.saved);
    const others = all().sets.filter((each) => !upFront.includes(each));
    const changed = folded().filter(({ name }) => own.readings[name] !== base().readings[name]);
    const changes = changed
      .map(({ name, label }) => `${label}: ${inWords(own.readings[name])}`)
      .join("; ");
    return el(
      "fieldset",
      {},
      el("legend", {}, "Which game?"),
      el("div.games", {}, upFront.map(game)),
      button([icon("book"), "How to play"], () => howToPlaySheet(chosen())),
      options().map((option) => option.name === UP_FRONT && setting(option)),
      el(
        "div",
        {},
        el(
          "details",
          {},
          el(
            "summary",
            {},
            "Other games",
            others.includes(base()) && el("span.note", {}, ` ${own.name}`),
          ),
          el("div.games", {}, others.map(game)),
        ),
        el(
          "details",
          {},
          el("summary", {}, "House rules", el("span.note.changed", {}, ` ${changes}`)),
          editor(),
        ),
      ),
    );
  }

  return { view, chosen, saveIfNamed };
}
