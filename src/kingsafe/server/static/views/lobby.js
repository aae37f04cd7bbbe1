// The first page: begin a game, go back to one, or find one to watch.

import { thumbnail } from "../board/drawing.js";
import { button, checkbox, field, form, input, select, submitButton } from "../controls.js";
import { card, fill, html, list, muted, redraw, row } from "../dom.js";
import { Failure, get, getLines, path, post } from "../net/api.js";
import { answer, challenge, inbox, refreshInbox, seek } from "../net/inbox.js";
import { Live } from "../net/live.js";
import { me, signIn } from "../net/session.js";
import { variantOf } from "../net/variants.js";
import { notify } from "../notices.js";
import { clockName, controlName, daysOf, dotted, SIDES, termsOf, versus } from "../words.js";
import { readTerms, termsFields } from "./terms.js";
import { tournamentLine } from "./tournaments.js";

/** @import {Challenge, Running, OwnGame, Tournament, Visit} from "../types.js" */
/** @import {Fields} from "../net/api.js" */

/** @param {Visit} visit */
export async function lobbyView({ query, signal }) {
  const own = html("div", { class: "own-games" });
  const [seeks, events, others] = [html("div"), html("div"), html("div")];
  const showOwn = () =>
    redraw(
      own,
      inbox.games.map(({ fen, id }) => [id, fen]),
      () => inbox.games.length > 0 && card("Your games", gallery(inbox.games.map(ownGame))),
    );
  const load = async () => {
    /** @type {[Running[], Challenge[], Tournament[], unknown]} */
    const [running, waiting, tournaments] = await Promise.all([
      get("api/games/live?nb=24"),
      get("api/seeks"),
      getLines("api/team/club/swiss?max=8"),
      refreshInbox(),
    ]);
    const games = running.filter(({ id }) => !inbox.games.some((game) => game.id === id));
    const wishes = waiting.filter((wish) => !isOwn(wish) || daysOf(wish.timeControl.control));
    const nothing = html("p", {}, muted("There is no game to watch just now."));
    showOwn();
    redraw(others, games, () =>
      card("Watch", games.length ? gallery(games.map(otherGame)) : nothing),
    );
    redraw(
      seeks,
      wishes,
      () => wishes.length > 0 && card("Seeking a game", list(wishes, "", seekLine)),
    );
    redraw(events, tournaments, () =>
      card(
        "Tournaments",
        list(tournaments, "None yet.", tournamentLine),
        tournaments.length > 0 && html("a", { href: "#/tournaments" }, "All tournaments"),
      ),
    );
  };
  await new Live(load, signal, 3000).start();
  addEventListener("inbox", showOwn, { signal });
  return html(
    "div",
    { class: "columns lobby" },
    html("h1", { class: "unseen" }, "Lobby"),
    html("div", {}, me ? playCard(query.get("opponent")) : welcome(), seeks, events),
    html("div", {}, own, others),
  );
}

/** @param {HTMLElement[]} games */
const gallery = (games) => html("div", { class: "gallery" }, games);

/** @param {OwnGame | Running} game @param {string} title @param {HTMLElement} detail */
function preview(game, title, detail) {
  const board = thumbnail(game, variantOf(game.variant.key).look);
  return html("a", { href: path`#/game/${game.id}` }, board, html("b", {}, title), detail);
}

/** @param {OwnGame} game */
function ownGame(game) {
  const turn = game.isMyTurn ? html("mark", {}, "Your move") : muted("Their move");
  return preview(game, game.opponent.displayName, turn);
}

/** @param {Running} game */
const otherGame = (game) =>
  preview(game, versus(game), muted(dotted(clockName(game), game.variant.name)));

/** @param {Challenge} wish */
const isOwn = (wish) => wish.challenger?.id === me?.id;

/** @param {Challenge} wish */
function seekLine(wish) {
  const name = wish.challenger?.displayName;
  const take = () =>
    answer(wish, "accept").catch((/** @type {Failure} */ failure) => {
      throw failure.status === 404 ? new Failure(`${name} is no longer seeking a game.`) : failure;
    });
  return [
    html("p", {}, html("b", {}, `${name} (${wish.challenger?.rating})`), muted(termsOf(wish))),
    isOwn(wish)
      ? button("Cancel", () => answer(wish, "cancel"))
      : me && button("Play", take, { "aria-label": `Play ${name}` }),
  ];
}

/** @param {Fields & {clock: string | undefined, variant: string}} terms */
async function beginSeek(terms) {
  if (daysOf(terms.clock)) {
    // A seek by correspondence needs no connection.
    const { id } = await post("api/board/seek", {
      ...terms,
      clock: null,
      days: daysOf(terms.clock),
    });
    const { status } = await get(path`api/challenge/${id}/show`);
    if (status === "accepted") location.hash = path`#/game/${id}`;
    else notify("Your seek stands until someone takes it.");
  } else seek(terms, dotted(controlName(terms.clock), variantOf(terms.variant).name));
}

function welcome() {
  const enter = async (/** @type {Record<string, string>} */ { link }) => {
    await signIn(link);
    dispatchEvent(new Event("account"));
  };
  return card(
    "Welcome",
    html("p", {}, "Anyone may watch. To play, open the link that the organiser gave you."),
    form(
      enter,
      row(
        field("Or paste it here", input({ name: "link", required: true })),
        submitButton("Sign in"),
      ),
    ),
  );
}

/** @param {string | null} opponent */
function playCard(opponent) {
  const names = html("datalist", { id: "names" });
  const name = input({ name: "name", value: opponent, list: "names", required: true });
  name.addEventListener("input", async () => {
    const url = path`api/player/autocomplete?term=${name.value}&object=true`;
    /** @type {{result: {displayName: string}[]}} */
    const { result } = await get(url).catch(() => ({ result: [] }));
    fill(
      names,
      result.map(({ displayName }) => html("option", { value: displayName })),
    );
  });
  const levels = [..."12345678"].map((level) => [level, `Level ${level}`]);
  const [level, whom, rated] = [
    field("Strength", select("level", levels, "2")),
    field("Name", name),
    checkbox("rated", "Rated"),
  ].map((part) => html("fieldset", {}, part));
  const kinds = { bot: "The bot", seek: "Anyone", challenge: "Someone" };
  const verbs = { bot: "Play the bot", seek: "Seek a game", challenge: "Send the challenge" };
  const go = submitButton("");
  /** @param {keyof typeof kinds} kind */
  const choose = (kind) => {
    [level.disabled, rated.disabled] = [kind !== "bot", kind === "bot"];
    whom.disabled = kind !== "challenge";
    fill(go, verbs[kind]);
  };
  const first = opponent ? "challenge" : "bot";
  const tabs = /** @type {const} */ (["bot", "seek", "challenge"]).map((value) => {
    const radio = html("input", { type: "radio", name: "kind", value, checked: value === first });
    radio.addEventListener("change", () => choose(value));
    return html("label", {}, radio, kinds[value]);
  });
  choose(first);
  const colors = [["random", "Either"], ...SIDES];
  return card(
    "Play",
    form(
      begin,
      html("div", { class: "tabs", role: "radiogroup", "aria-label": "Opponent" }, tabs),
      row(level, whom, field("Your colour", select("color", colors))),
      termsFields(),
      rated,
      names,
      go,
    ),
  );
}

/** @param {Record<string, string>} fields */
async function begin(fields) {
  const terms = { ...readTerms(fields), color: fields.color };
  if (fields.kind === "seek") return beginSeek(terms);
  if (fields.kind === "bot") {
    const { id } = await post("api/challenge/ai", { ...terms, level: fields.level });
    location.hash = path`#/game/${id}`;
  } else {
    // Looked up first, since `open` and `ai` would be other routes.
    const { username } = await get(path`api/user/${fields.name}`);
    return challenge(username, terms);
  }
  await refreshInbox();
}
