// What waits for the player, under every view: moves unsent, games, challenges and a seek.

import { button, linkButton } from "../controls.js";
import { byId, html, muted, redraw, row } from "../dom.js";
import { path } from "../net/api.js";
import { missed } from "../net/awaited.js";
import { answer, inbox, isOnScreen, isTimed } from "../net/inbox.js";
import { unsent } from "../net/unsent.js";
import { termsOf } from "../words.js";
import { roundLine, untoldRounds } from "./own_rounds.js";

/** @param {string} title @param {string} terms @param {HTMLElement[]} buttons */
function line(title, terms, ...buttons) {
  return row(html("p", {}, html("b", {}, title), muted(terms)), row(buttons));
}

/** @param {string} id */
function toBoard(id) {
  return linkButton("Go to your board", path`#/game/${id}`, { class: "button primary" });
}

/** @param {string} id */
function dismiss(id) {
  missed.delete(id);
  showTray();
}

addEventListener("unsent", showTray);

export function showTray() {
  const { challenges, seek } = inbox;
  const isLobby = document.querySelector(".lobby") !== null; // which shows them itself
  const games = inbox.games
    .filter((game) => (isTimed(game) || game.swiss) && !isOnScreen(game) && !isLobby)
    .filter(({ id }) => !unsent.has(id))
    .map(({ id, isMyTurn, opponent }) => ({ id, isMyTurn, name: opponent.displayName }));
  const moves = [...unsent].filter(([id]) => !isOnScreen({ id }));
  for (const id of missed.keys()) if (isOnScreen({ id })) missed.delete(id);
  const rounds = untoldRounds();
  redraw(byId("tray"), [rounds, moves, games, challenges, seek, [...missed]], () => [
    ...moves.map(([id, { move }]) =>
      line(`${move.san} is not sent yet`, "Keep this page open", toBoard(id)),
    ),
    ...games.map(({ id, isMyTurn, name }) =>
      line(`You are playing ${name}`, isMyTurn ? "Your move" : "Their move", toBoard(id)),
    ),
    ...rounds.map(roundLine),
    ...challenges.in.map((each) =>
      line(
        `${each.challenger?.displayName} challenges you`,
        termsOf(each),
        button("Accept", () => answer(each, "accept"), { class: "primary" }),
        button("Decline", () => answer(each, "decline")),
      ),
    ),
    ...challenges.out.map((each) =>
      line(
        `Waiting for ${each.destUser?.displayName ?? "an opponent"}`,
        termsOf(each),
        button("Cancel", () => answer(each, "cancel")),
      ),
    ),
    ...[...missed].map(([id, sentence]) =>
      row(
        html("p", {}, sentence),
        button("OK", () => dismiss(id)),
      ),
    ),
    seek &&
      line(
        "Seeking a game",
        seek.terms,
        button("Cancel", () => inbox.seek?.cancel()),
      ),
  ]);
}
