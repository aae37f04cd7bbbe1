// What an organiser can do to a game. Each dialog says what will come of it.

import { ask, field, input, select } from "../controls.js";
import { fill, html } from "../dom.js";
import { get, path, post } from "../net/api.js";
import { COLORS, SIDES, versus } from "../words.js";

/** @import {Bye, Crosstable, Pairing} from "../types.js" */

/** From a username to its display name. @param {Crosstable} table */
export function namesIn({ standings }) {
  const names = new Map(standings.map((each) => [each.username, each.displayName]));
  return (/** @type {string} */ username) => names.get(username) ?? username;
}

/**
 * A choice, and under it what follows from it.
 * @param {string} label @param {string[][]} options @param {(value: string) => unknown[]} effects
 */
function decision(label, options, effects) {
  const choice = select(label.toLowerCase(), [["", "Choose…"], ...options]);
  const said = html("p", { role: "status" });
  choice.required = true;
  choice.addEventListener("change", () =>
    fill(said, choice.value && effects(choice.value).filter(Boolean).join(" ")),
  );
  return [field(label, choice), said];
}

/** @param {string[]} names @param {(result: string) => boolean} isOffered */
function results([white, black], isOffered = () => true) {
  return [
    ["1-0", `${white} wins`],
    ["0-1", `${black} wins`],
    ["1/2-1/2", "Draw"],
    ["+/-", `${white} wins by forfeit`],
    ["-/+", `${black} wins by forfeit`],
    ["-/-", "Neither came"],
    ["0-0", "No result"],
  ].filter(([result]) => isOffered(result));
}

/** @param {string | null} result @param {number} side */
const forfeits = (result, side) => result?.split("/")[side] === "-";

/**
 * The server withdraws whoever has missed their latest game, unless they have joined since.
 * @param {Crosstable} table @param {number} round @param {string} username
 * @param {boolean} had Whether they missed the round, as it is scored now. @param {boolean} has
 */
function withdrawal({ system, status, rounds, standings }, round, username, had, has) {
  const own = standings.find((each) => each.username === username);
  if (!own || system !== "swiss" || status === "finished") return "";
  const later = rounds.slice(round).flatMap(({ pairings }) => pairings);
  const isLatest = !later.some(({ white, black }) => [white, black].includes(username));
  if (own.missedRound === round && !has) return `${own.displayName} is paired again.`;
  if (own.absent) return `${own.displayName} stays withdrawn.`;
  return has && !had && isLatest ? `${own.displayName} is withdrawn until they join again.` : "";
}

/** @param {Crosstable} table @param {number} round @param {Pairing} pairing @param {string} result */
function withdrawals(table, round, pairing, result) {
  const said = COLORS.map((color, side) =>
    withdrawal(
      table,
      round,
      pairing[color],
      forfeits(pairing.result, side),
      forfeits(result, side),
    ),
  );
  return said.some(Boolean) ? said : ["Nobody is withdrawn."];
}

/** @param {string} result */
const unscored = (result) => ["-/-", "0-0"].includes(result) && "Neither scores.";

/** @param {string} id */
export async function settle(id) {
  const game = await get(path`api/game/${id}`);
  /** @type {Crosstable | undefined} */
  const table = game.swiss && (await get(path`api/swiss/${game.swiss}/table`));
  const pairing = table?.rounds.at(-1)?.pairings.find(({ gameId }) => gameId === id);
  const unfit = game.turns ? ["-/-", ...(game.turns > 1 ? ["+/-", "-/+"] : [])] : ["0-0"];
  const names = COLORS.map((color) => game.players[color].user.displayName);
  const effects = (/** @type {string} */ result) => [
    "The game ends now.",
    unscored(result) || (game.rated && game.turns > 1 && "It is rated."),
    ...(table && pairing ? withdrawals(table, table.round, pairing, result) : []),
  ];
  ask(
    `Settle ${versus(game)}`,
    "Settle",
    ({ result, reason }) =>
      post(path`api/admin/games/${id}/settle`, { result: result.replace("0-0", "-/-"), reason }),
    decision(
      "Result",
      results(names, (result) => !unfit.includes(result)),
      effects,
    ),
    field("Reason", html("input", { name: "reason", required: true })),
  );
}

/** @param {string} id A tournament's. @param {number} round @param {number} board */
export async function correct(id, round, board) {
  /** @type {Crosstable} */
  const table = await get(path`api/swiss/${id}/table`);
  const pairing = table.rounds[round - 1].pairings[board - 1];
  const names = [pairing.white, pairing.black].map(namesIn(table));
  ask(
    `Correct ${names.join(" – ")}`,
    "Correct",
    ({ result }) => post(path`api/swiss/${id}/correct`, { round, board, result }),
    decision("Result", results(names), (result) => [
      unscored(result),
      ...withdrawals(table, round, pairing, result),
    ]),
    html("p", {}, "The standings change. The game and the ratings stay as they are."),
  );
}

/** @param {Crosstable} table @param {number} round @param {Bye} bye */
export function correctBye(table, round, { username, points, allocated }) {
  const isMissed = (/** @type {number} */ value) => allocated && !value && table.byePoints > 0;
  const options = [
    ["1", "1"],
    ["0.5", "½"],
    ["0", allocated ? "0: they did not come" : "0"],
  ];
  ask(
    `Correct ${namesIn(table)(username)}'s bye`,
    "Correct",
    (fields) => post(path`api/swiss/${table.id}/bye`, { username, round, ...fields }),
    decision("Points", options, (value) => [
      withdrawal(table, round, username, isMissed(points), isMissed(Number(value))),
    ]),
  );
}

/** @param {string} id */
export function giveTime(id) {
  ask(
    "Give time",
    "Give",
    (fields) => post(path`api/admin/games/${id}/add-time`, fields),
    field("To", select("color", SIDES)),
    field(
      "Seconds",
      input({ name: "seconds", type: "number", min: 1, value: 120, required: true }),
    ),
  );
}
