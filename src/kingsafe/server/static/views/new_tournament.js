// The form with which an organiser makes a tournament, or edits one.

import { ask, checkbox, field, fieldsOf, form, input, select, submitButton } from "../controls.js";
import { html, muted, row } from "../dom.js";
import { Failure, get, path, post } from "../net/api.js";
import { variantOf } from "../net/variants.js";
import { controlName } from "../words.js";
import { readTerms, termsFields } from "./terms.js";

/** @import {Crosstable} from "../types.js" @import {Fields} from "../net/api.js" */

const ON_THE_ORGANISERS_WORD = "99999999";
const TIE_BREAKS = 4;

/** @param {Crosstable} [table] */
async function settingsFields(table) {
  /** @type {Record<string, {offered: string[], usual: string[]}>} */
  const choices = await get("api/tie-breaks");
  const number = { type: "number", min: 1, required: true };
  const systems = [
    ["swiss", "Swiss"],
    ["roundRobin", "Round robin"],
  ];
  const system = select("system", systems, table?.system);
  const rounds = input({ ...number, name: "nbRounds", value: table?.nbRounds ?? 5, max: 99 });
  const cycles = input({ ...number, name: "cycles", value: table?.cycles ?? 1 });
  const points = ["1", "0.5", "0"].map((each) => [each, each]);
  const bye = select("byePoints", points, table?.system === "swiss" ? `${table.byePoints}` : "1");
  const swiss = html(
    "fieldset",
    { class: "row" },
    field("Rounds", rounds),
    field("Bye's points", bye),
  );
  const robin = html("fieldset", {}, field("Games with each opponent", cycles));
  const tieBreaks = html("div", { class: "pairs" });
  const adapt = (chosen = choices[system.value].usual) => {
    swiss.disabled = system.value !== "swiss";
    robin.disabled = !swiss.disabled || Boolean(table?.round);
    const options = [["", "None"], ...choices[system.value].offered.map((each) => [each, each])];
    const each = Array.from({ length: Math.max(TIE_BREAKS, chosen.length) }, (_, at) =>
      field(`Tie-break ${at + 1}`, select(`tieBreak${at}`, options, chosen[at])),
    );
    tieBreaks.replaceChildren(...each);
  };
  adapt(table?.tieBreaks);
  system.addEventListener("change", () => adapt());
  system.disabled = Boolean(table?.round);
  const suggested = table?.suggestedRounds;
  const range = [...new Set([suggested?.min, suggested?.max])].join(" to ");
  const hint =
    (table?.nbPlayers ?? 0) > 2 && muted(`A Swiss of these players suits ${range} rounds.`);
  const pairing = html(
    "fieldset",
    { class: "stack" },
    field("System", system),
    swiss,
    robin,
    hint,
    tieBreaks,
  );
  const pauses = [1, 5, 10].map((minutes) => [`${minutes * 60}`, `After ${minutes} min`]);
  const interval = select("roundInterval", [[ON_THE_ORGANISERS_WORD, "When I say"], ...pauses]);
  const patience = { name: "patience", "data-api": "noShowSeconds", min: 0.01, step: "any" };
  const minutes = (table?.noShowSeconds ?? 300) / 60;
  const element = html(
    "div",
    { class: "stack" },
    field("Title", html("input", { name: "name", required: true, value: table?.name })),
    pairing,
    termsFields({ isLive: true }),
    row(
      field("Later rounds start", interval),
      field("Minutes to turn up", input({ ...number, ...patience, value: minutes })),
    ),
    checkbox("rated", "Rated", table?.rated ?? true),
  );
  return { element, pairing };
}

/** Those fields as the API takes them. @param {Record<string, string>} fields @returns {Fields} */
function readSettings(fields) {
  const { name, system, nbRounds, cycles, byePoints, roundInterval, patience } = fields;
  const chosen = Object.entries(fields).filter(([key]) => key.startsWith("tieBreak"));
  const tieBreaks = chosen.map(([, value]) => value).filter(Boolean);
  return {
    ...{ name, system, nbRounds, cycles, byePoints, roundInterval, ...readTerms(fields) },
    tieBreaks: chosen.length ? tieBreaks.join() || "none" : null,
    noShowSeconds: Math.round(60 * Number(patience)),
  };
}

export async function newTournament() {
  const { element, pairing } = await settingsFields();
  const report = html("input", { type: "file", "data-api": "trf" });
  const about = muted("It gives the players and the rounds so far. New names get accounts.");
  about.hidden = true;
  report.addEventListener("change", () => {
    pairing.disabled = Boolean(report.files?.length);
    about.hidden = !pairing.disabled;
  });
  const requestId = `${Math.random()}`; // so that trying again after a lost answer makes no second
  const create = async (/** @type {Record<string, string>} */ fields) => {
    const trf = await report.files?.[0]?.text();
    if (trf === "") throw new Failure("That file is empty.");
    const { id } = await post("api/swiss/new/club", {
      ...readSettings(fields),
      trf,
      startByHand: true,
      requestId,
    });
    location.hash = path`#/tournament/${id}`;
  };
  const from = field("TRF file to go on from, if any", report);
  return form(create, element, from, about, submitButton("Create the tournament"));
}

/** @param {Crosstable} table @param {(action: string, fields: Fields) => unknown} act */
export async function editTournament(table, act) {
  const { element } = await settingsFields(table);
  const { clock, variant, roundInterval } = table;
  for (const [name, value, label] of [
    ["clock", clock.control, controlName(clock.control)],
    ["variant", variantOf(variant).key, variant],
    ["roundInterval", `${roundInterval}`, `After ${roundInterval} s`],
  ]) {
    const choice = /** @type {HTMLSelectElement} */ (element.querySelector(`[name=${name}]`));
    if (![...choice.options].some((each) => each.value === value))
      choice.add(new Option(label, value));
    choice.value = value;
  }
  const read = () => readSettings(fieldsOf(element.closest("form") ?? undefined));
  // Only what has changed is sent, so that it undoes nobody else's edit.
  const save = () =>
    act(
      "edit",
      Object.fromEntries(Object.entries(read()).filter(([key, now]) => now !== before[key])),
    );
  const said = "Past games stay. The tie-breaks and the bye's points apply to every round.";
  ask("Edit the tournament", "Save", save, element, table.round > 0 && html("p", {}, said));
  const before = read();
}
