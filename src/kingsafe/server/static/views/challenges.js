// The view that a challenge's link opens.

import { button, linkButton } from "../controls.js";
import { html, muted, redraw, row } from "../dom.js";
import { get, path, post } from "../net/api.js";
import { Live } from "../net/live.js";
import { me } from "../net/session.js";
import { termsOf } from "../words.js";

/** @import {Challenge, Visit} from "../types.js" */

/** @param {Visit} visit */
export async function challengeView({ id, query, signal }) {
  const element = html("section", { class: "card narrow" });
  const toGame = () => signal.aborted || location.replace(path`#/game/${id}`);
  const accept = async () => {
    await post(path`api/challenge/${id}/accept?color=${query.get("color") ?? ""}`);
    await live.refresh();
  };
  const load = async () => {
    /** @type {Challenge} */
    const challenge = await get(path`api/challenge/${id}/show`).catch(async (failure) => {
      // An answered challenge is soon forgotten, but its game has the same id.
      await get(path`api/game/${id}`).catch(() => Promise.reject(failure));
      return { status: "accepted" };
    });
    const { status, challenger } = challenge;
    if (status === "accepted") return void toGame();
    const isOpen = status === "created";
    const isWaiting = challenger?.id === me?.id;
    const why = me ? "Waiting for your opponent." : "Open your sign-in link first, to accept it.";
    redraw(element, challenge, () => [
      html("h1", {}, challenger ? `${challenger.displayName}'s challenge` : "An open challenge"),
      html("p", {}, muted(termsOf(challenge))),
      (!isOpen || !me || isWaiting) && html("p", {}, isOpen ? why : "It is no longer open."),
      row(
        isOpen && me && !isWaiting && button("Accept", accept, { class: "primary" }),
        linkButton("Go to the lobby", "#/"),
      ),
    ]);
  };
  const live = new Live(load, signal, 2000);
  await live.start();
  return element;
}
