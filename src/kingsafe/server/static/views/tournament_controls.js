// What players and organisers can do to a tournament.

import { ask, button, checkbox, field, linkButton, select } from "../controls.js";
import { fill, html, muted, row } from "../dom.js";
import { Failure, get, path, post } from "../net/api.js";
import { me } from "../net/session.js";
import { counted } from "../words.js";
import { namesIn } from "./arbiter.js";
import { editTournament } from "./new_tournament.js";

/** @import {Account, Crosstable} from "../types.js" @import {Fields} from "../net/api.js" */
/** @typedef {(action: string, fields?: Fields) => Promise<unknown>} Act */

/** @param {Crosstable} table */
const entered = ({ standings }) =>
  standings.filter(({ absent }) => !absent).map(({ username }) => username);

/** @param {Crosstable} table @param {() => unknown} refresh */
export function tournamentControls(table, refresh) {
  const { id, round, nbOngoing, system } = table;
  /** @type {Act} */
  const act = (action, fields) => post(path`api/swiss/${id}/${action}`, fields).finally(refresh);
  const isOn = table.status !== "finished" && !table.ending;
  const isOrganising = isOn && me?.admin;
  const isBetweenRounds = isOrganising && !nbOngoing;
  const isSwiss = system === "swiss";
  const disabled = entered(table).length < 2;
  const withdraw = () => {
    const effect = isSwiss ? "You are not paired" : "You forfeit your games";
    const said = html("p", {}, `${effect} until you join again.`);
    ask("Withdraw from the tournament?", "Withdraw", () => act("withdraw"), round > 0 && said);
  };
  const buttons = row(
    isOn &&
      me &&
      (entered(table).includes(me.username)
        ? button("Withdraw", withdraw)
        : button("Join", () => act("join"), { class: !me.admin && "primary" })),
    isOn && !me && muted("Open your sign-in link to join."),
    isBetweenRounds &&
      button(`Start round ${round + 1}`, () => act("schedule-next-round"), {
        class: "primary",
        disabled,
      }),
    isOrganising && button("Players", () => choosePlayers(table, act)),
    me?.admin && button("Edit", () => editTournament(table, act)),
    isBetweenRounds &&
      isSwiss &&
      button("Pair by hand", () => pairByHand(table, act), { disabled }),
    isOrganising && isSwiss && button("Keep apart", () => keepApart(table, act)),
    isOrganising && round > 0 && button("End", () => end(table, act)),
    me?.admin && !nbOngoing && button("Delete", () => remove(table)),
    linkButton("Projector", path`#/tournament/${id}?projector`),
    round > 0 && linkButton("PGN", path`api/swiss/${id}/games`, { download: `${id}.pgn` }),
    round > 0 && linkButton("TRF", path`swiss/${id}.trf`, { download: `${id}.trf` }),
  );
  return [isBetweenRounds && !round && advice(table, act), buttons];
}

/** @param {Crosstable} table @param {Act} act */
function advice({ system, nbPlayers, nbRounds, suggestedRounds: { max } }, act) {
  if (system !== "swiss" || nbPlayers < 2 || nbRounds <= max) return null;
  const all = nbPlayers - 1 + (nbPlayers % 2);
  const risk = `With ${nbPlayers} players, a round after round ${max} may have no legal pairing.`;
  return row(
    html("p", { class: "advice" }, `${risk} A round robin takes ${counted(all, "round")}.`),
    button(`Play ${counted(max, "round")}`, () => act("edit", { nbRounds: max })),
    button("Play a round robin", () => act("edit", { system: "roundRobin" })),
  );
}

/** @param {Crosstable} table @param {Act} act */
async function choosePlayers(table, act) {
  /** @type {Account[]} */
  const accounts = await get("api/admin/users");
  const before = entered(table);
  const boxes = accounts
    .filter(({ disabled }) => !disabled)
    .map(({ username, displayName }) => checkbox(username, displayName, before.includes(username)));
  const ticks = html("div", { class: "ticks" }, boxes);
  /** Only these are saved, so whoever joins meanwhile stays. @type {Set<HTMLInputElement>} */
  const touched = new Set();
  ticks.addEventListener("change", ({ target }) =>
    touched.add(/** @type {HTMLInputElement} */ (target)),
  );
  const save = async () => {
    const now = entered(await get(path`api/swiss/${table.id}/table`));
    for (const { name, checked } of touched) {
      if (checked !== now.includes(name))
        await act(checked ? "join" : "withdraw", { username: name });
    }
  };
  ask("Who is playing?", "Save", save, ticks);
}

/** @param {Crosstable} table @param {string[]} usernames */
function choices(table, usernames) {
  const nameOf = namesIn(table);
  const options = usernames.map((each) => [each, nameOf(each)]);
  return [["", "Nobody"], ...options.sort((a, b) => a[1].localeCompare(b[1]))];
}

/**
 * Rows of two players, of which the last is always free.
 * @param {string[]} labels @param {string[][]} options @param {string[][]} pairs
 */
function pairFields(labels, options, pairs) {
  const element = html("div", { class: "pairs" });
  /** @type {HTMLSelectElement[][]} */
  const rows = [];
  const add = (/** @type {string[]} */ pair) => {
    const two = labels.map((_, side) => select("", options, pair[side]));
    rows.push(two);
    element.append(...two.map((each, side) => field(`${labels[side]} ${rows.length}`, each)));
  };
  for (const pair of [...pairs, []]) add(pair);
  element.addEventListener("change", () => {
    for (const two of rows) for (const each of two) each.required = two.some(({ value }) => value);
    if (rows.at(-1)?.some(({ value }) => value)) add([]);
  });
  const read = () => rows.map((two) => two.map(({ value }) => value)).filter(([a, b]) => a && b);
  return { element, read };
}

/** @param {string[][]} pairs */
const asLines = (pairs) => pairs.map((pair) => pair.join(" ")).join("\n") || "none";

/** @param {Crosstable} table @param {Act} act */
function keepApart(table, act) {
  const { standings, forbiddenPairings } = table;
  const names = new Set([
    ...standings.map(({ username }) => username),
    ...forbiddenPairings.flat(),
  ]);
  const pairs = pairFields(
    ["Player", "Must not meet"],
    choices(table, [...names]),
    forbiddenPairings,
  );
  const save = () => act("edit", { forbiddenPairings: asLines(pairs.read()) });
  ask("Who must not meet?", "Save", save, pairs.element);
}

/** @param {Crosstable} table @param {Act} act */
function pairByHand(table, act) {
  const [round, nameOf] = [table.round + 1, namesIn(table)];
  const present = table.standings
    .filter(({ absent, byes }) => !absent && !byes?.includes(round))
    .map(({ username }) => username);
  const pairs = pairFields(["White", "Black"], choices(table, present), []);
  const bye = select("bye", choices(table, present));
  const played = table.rounds
    .flatMap(({ pairings }) => pairings)
    .filter(({ result }) => /\d/.test(result ?? ""));
  const said = html("p", { role: "status" });
  const explain = () => {
    const seated = [...pairs.read().flat(), bye.value];
    const left = present.filter((each) => !seated.includes(each)).map(nameOf);
    const again = pairs
      .read()
      .filter((pair) =>
        played.some((game) => pair.includes(game.white) && pair.includes(game.black)),
      )
      .map((pair) => `${pair.map(nameOf).join(" and ")} have met before. `);
    fill(said, again, left.length > 0 && `Left out, for no points: ${left.join("; ")}.`);
  };
  for (const each of [pairs.element, bye]) each.addEventListener("change", explain);
  explain();
  const start = () => {
    const lines = [...pairs.read(), ...(bye.value ? [[bye.value, "1"]] : [])];
    if (!lines.length) throw new Failure("Choose at least one game.");
    return act("schedule-next-round", { manualPairings: asLines(lines) });
  };
  ask(`Pair round ${round} by hand`, "Start", start, pairs.element, field("Bye", bye), said);
}

/** @param {Crosstable} table @param {Act} act */
function end({ nbOngoing }, act) {
  const effect = nbOngoing
    ? `The round goes on, with ${counted(nbOngoing, "game")} in play, and counts.`
    : "The standings are final as they are.";
  const said = html("p", {}, `No more rounds are paired. ${effect}`);
  ask("End the tournament?", "End it", () => act("terminate"), said);
}

/** @param {Crosstable} table */
function remove({ id, name, round }) {
  const lost = round
    ? "pairings and standings are lost. Its games and ratings stay"
    : "entries are lost";
  const confirm = async () => {
    await post(path`api/swiss/${id}/delete`);
    location.hash = "#/tournaments";
  };
  ask(`Delete ${name}?`, "Delete it", confirm, html("p", {}, `Its ${lost}.`));
}
