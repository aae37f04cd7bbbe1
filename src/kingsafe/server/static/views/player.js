// A player's ratings and past games.

import { button, linkButton } from "../controls.js";
import { card, fill, html, muted, redraw, svg } from "../dom.js";
import { get, getLines, path } from "../net/api.js";
import { me } from "../net/session.js";
import { variantOf } from "../net/variants.js";
import { clockName, counted, day, dotted, opposite, signed } from "../words.js";
import { ownButtons } from "./sign_in.js";

/** @import {History, Past, Profile, Visit} from "../types.js" */

const GAMES_A_PAGE = 20;
const GRAPH = { width: 400, height: 180, left: 44, top: 10, right: 392, bottom: 155 };

/** @param {Visit} visit */
export async function playerView({ id }) {
  /** @type {[Profile, History[]]} */
  const [profile, histories] = await Promise.all([
    get(path`api/user/${id}`),
    get(path`api/user/${id}/rating-history`),
  ]);
  const { username, displayName, count } = profile;
  const action =
    profile.id === me?.id
      ? ownButtons()
      : me &&
        !profile.disabled &&
        linkButton("Challenge", path`#/?opponent=${username}`, { class: "button primary" });
  const record = [`${count.win} won`, `${count.draw} drawn`, `${count.loss} lost`];
  const about = muted(
    dotted(profile.title, profile.disabled && "Closed", counted(count.all, "game"), ...record),
  );
  const played = histories.filter(({ games }) => games.length);
  const cards = [ratings(profile, played), await pastGames(profile)];
  const columns = cards.map((each) => html("div", {}, each));
  return html(
    "div",
    {},
    html("div", { class: "heading" }, html("div", {}, html("h1", {}, displayName), about), action),
    html("div", { class: "columns even" }, columns),
  );
}

/** @param {Profile} profile @param {History[]} histories */
function ratings({ perfs }, histories) {
  if (!histories.length) return card("Ratings", html("p", {}, muted("No rated games yet.")));
  const [tabs, picture] = [html("div", { class: "row ratings" }), html("div")];
  /** @param {History} shown */
  const show = (shown) => {
    fill(picture, graph(shown));
    redraw(tabs, shown.key, () =>
      histories.map((each) => {
        const { rating, prov, games } = perfs[each.key];
        const label = [
          each.name,
          html("b", {}, rating, prov && "?"),
          muted(counted(games, "game")),
        ];
        return button(label, () => show(each), { "aria-pressed": `${each === shown}` });
      }),
    );
  };
  show(histories.reduce((most, each) => (each.games.length > most.games.length ? each : most)));
  const isUnsure = histories.some(({ key }) => perfs[key].prov);
  return card("Ratings", tabs, picture, isUnsure && muted("A rating with ? rests on few games."));
}

/** A point for each game, evenly spaced, since a club plays many in one evening. */
function graph(/** @type {History} */ { name, games }) {
  const { width, height, left, top, right, bottom } = GRAPH;
  const values = games.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...values) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...values) + 1) / 50) * 50;
  const last = games.length - 1;
  const x = (/** @type {number} */ game) => (last ? left + ((right - left) * game) / last : right);
  const y = (/** @type {number} */ rating) =>
    bottom - ((bottom - top) * (rating - low)) / (high - low);
  const label = `${name}: from ${values[0]} to ${values[last]} in ${counted(games.length, "game")}`;
  return svg(
    "svg",
    { class: "graph", viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label },
    [low, (low + high) / 2, high].flatMap((rating) => [
      svg("path", { d: `M${left} ${y(rating)}H${right}` }),
      svg("text", { x: left - 6, y: y(rating) + 4, "text-anchor": "end" }, rating),
    ]),
    svg("text", { x: left, y: height - 6 }, day(games[0].at)),
    svg("text", { x: right, y: height - 6, "text-anchor": "end" }, day(games[last].at)),
    svg("polyline", { points: values.map((rating, game) => `${x(game)},${y(rating)}`).join(" ") }),
    svg("circle", { cx: x(last), cy: y(values[last]), r: 3.5 }),
  );
}

/** @param {Profile} profile */
async function pastGames({ id }) {
  const lines = html("ul", { class: "list" });
  let until = "";
  const loadMore = async () => {
    /** @type {Past[]} */
    const games = await getLines(
      path`api/games/user/${id}?max=${GAMES_A_PAGE}&ongoing=true&moves=false` + until,
    );
    lines.append(...games.map((game) => gameLine(game, id)));
    more.hidden = games.length < GAMES_A_PAGE;
    if (games.length) until = `&until=${games[games.length - 1].createdAt - 1}`;
  };
  const more = button("Earlier games", loadMore);
  await loadMore();
  return card("Games", lines.childElementCount ? lines : html("p", {}, muted("None yet.")), more);
}

/** @param {Past} game @param {string} id */
function gameLine(game, id) {
  const { players, winner, status } = game;
  const side = players.white.user.id === id ? "white" : "black";
  const undecided = { started: "Playing", aborted: "Aborted" }[status] ?? "Drawn";
  const result = winner ? (winner === side ? "Won" : "Lost") : undecided;
  const change = players[side].ratingDiff;
  const about = [day(game.createdAt), clockName(game), variantOf(game.variant).name, game.event];
  const link = html(
    "a",
    { href: path`#/game/${game.id}` },
    players[opposite(side)].user.displayName,
  );
  return html(
    "li",
    {},
    html("i", { class: `dot ${side}`, role: "img", "aria-label": `As ${side}` }),
    html("p", {}, link, muted(dotted(...about))),
    change !== undefined && muted(signed(change)),
    html("b", { class: winner && result.toLowerCase() }, result),
  );
}
