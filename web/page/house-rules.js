// Choosing a rule set, and changing any of its values.
import { attempt, state } from "./api.js";
import { button, checkbox, el, fill } from "./dom.js";
import { toast } from "./sheet.js";

const HEADLINE = 2; // Greed and Farkle come first, and the rest in a list

/**
 * @param {Record<string, any>} offered from /api/rule-sets
 * @param {Record<string, any>} [last] the rules of the last game
 */
export function houseRules(offered, last) {
  const { sets } = offered;
  let set = sets.find((each) => each.name === last?.name) ?? sets.find((each) => each.key === last?.key) ?? sets[0];
  const base = () => sets.find((each) => each.key === set.key);
  const { called, ...lastReadings } = last?.house ?? {};
  let readings = set.saved ? { ...set.readings } : { ...set.readings, ...lastReadings };
  const [games, switches, values] = [el("div.games"), el("div"), el("div.values")];
  const [summary, reset] = [el("summary"), button("Back to the usual rules", () => choose(set))];
  const name = el("input", { maxlength: 40, autocomplete: "off", dir: "auto", onkeydown: (event) => event.key === "Enter" && save(event) });
  const chosen = () => ({ rules: set.key, house: { ...readings, ...(set.saved && { called: set.name }) } });

  function choose(next) {
    [set, readings] = [next, { ...next.readings }];
    draw();
  }

  function change(option, reading) {
    readings[option] = reading;
    if (option === "dice") {
      for (const { name: each } of offered.scores.filter((score) => score.needs_six)) {
        readings[each] = reading === "6" ? set.readings[each] : "0";
      }
    }
    drawSummary();
  }

  function drawGames() {
    const others = sets.slice(HEADLINE);
    const more = el(
      "select",
      { "aria-label": "Other games", class: others.includes(set) ? "chosen" : "", onchange: () => choose(others[more.value]) },
      el("option", { value: "", disabled: true, selected: !others.includes(set) }, "Other"),
      others.map((each, i) => el("option", { value: i, selected: each === set }, each.name)),
    );
    const pick = (each) => button(each.name, () => each === set || choose(each), { "aria-pressed": each === set });
    fill(games, sets.slice(0, HEADLINE).map(pick), more);
  }

  function drawSummary() {
    const changed = [...offered.scores, ...offered.play].filter((each) => readings[each.name] !== set.readings[each.name]);
    const listed = changed.map((each) => `${each.label}: ${readings[each.name]}`).join("; ");
    fill(summary, "House rules", listed && el("span.note", {}, ` (${listed})`));
    reset.hidden = !listed;
  }

  function drawSwitches() {
    const toggle = (each) =>
      checkbox(each.label, readings[each.name] === each.reading, (on) => {
        change(each.name, on ? each.reading : base().readings[each.name]);
        drawValues();
      });
    fill(switches, offered.switches.filter((each) => each.game === set.key).map(toggle));
  }

  function field(option) {
    const reading = readings[option.name];
    const control = option.readings.length
      ? el("select", {}, option.readings.map((word) => el("option", { selected: word === reading }, word)))
      : el("input", { value: reading, maxlength: 9, inputmode: option.takes_times ? "text" : "numeric" });
    control.disabled = option.needs_six && readings.dice !== "6";
    control.oninput = () => {
      change(option.name, control.value);
      drawSwitches();
      if (option.name === "dice") drawValues();
    };
    return el("label", {}, el("span", {}, option.label), control);
  }

  function drawValues() {
    fill(
      values,
      el("h3", {}, "Scores"),
      el("p.note", {}, "0 gives a combination no score of its own. Four of a kind and up also take 2T: twice the triple."),
      offered.scores.map(field),
      el("h3", {}, "Play"),
      offered.play.map(field),
      set.saved && state.host && button(`Forget ${set.name}`, forget),
    );
  }

  async function save(event) {
    event.preventDefault();
    const saved = await attempt("/api/rule-sets", { rules: set.key, house: { ...readings, called: name.value } });
    if (!saved) return;
    const place = sets.findIndex((each) => each.name === saved.name);
    sets[place < 0 ? sets.length : place] = saved;
    choose(saved);
    toast(`Saved as ${saved.name}.`);
  }

  async function forget() {
    if (!(await attempt("/api/host/rule-sets/remove", { name: set.name }))) return;
    sets.splice(sets.indexOf(set), 1);
    name.value = set.name; // the values stay in the form, so Save brings it back
    set = base();
    draw();
  }

  function draw() {
    drawGames();
    drawSummary();
    drawSwitches();
    drawValues();
  }

  draw();
  const saving = el("div.inline", {}, el("label", {}, "Save these rules as", name), button("Save", save));
  const editor = el("details", {}, summary, reset, switches, values, saving);
  return { chosen, node: el("fieldset", {}, el("legend", {}, "Which game?"), games, editor) };
}
