// What can be done in a game besides moving.

import { ask, button, linkButton } from "../controls.js";
import { html, row } from "../dom.js";
import { path, post } from "../net/api.js";
import { challenge } from "../net/inbox.js";
import { me } from "../net/session.js";
import { opposite } from "../words.js";
import { giveTime, settle } from "./arbiter.js";

/** @import {Color, Game} from "../types.js" */

/** @param {Game} game @param {string} action */
const act = (game, action) => () => post(`${path`api/board/game/${game.id}`}/${action}`);

/** @param {Game} game @param {string} rule */
const allows = (game, rule) => !game.rules?.includes(`no${rule}`);

/** @param {Game} game @param {Color | null} side @param {boolean} isDue */
export function actions(game, side, isDue) {
  const { id, outcome, layout, frames, moves } = game;
  const isArbiter = me?.admin && !outcome;
  const study = path`#/position?variant=${layout.key}&fen=${frames[0].fen}&moves=${moves.join(" ")}`;
  const pgn = { download: `${id}.pgn`, "aria-label": "Download PGN" };
  const standings = path`#/tournament/${game.swiss}`;
  const mayRematch = side && outcome && !game.swiss && allows(game, "Rematch");
  return [
    ...(side && !outcome ? whilePlaying(game, isDue) : []),
    mayRematch && button("Rematch", () => rematch(game, side), { class: "primary" }),
    outcome && game.swiss && linkButton("Standings", standings, { class: "button primary" }),
    outcome && moves.length > 0 && linkButton("Review", path`#/review/${id}`),
    outcome && linkButton("Try moves", study),
    linkButton("PGN", path`game/export/${id}`, pgn),
    isArbiter && button("Give time", () => giveTime(id), { hidden: !game.time }),
    isArbiter && button("Settle", () => settle(id)),
  ];
}

/** @param {Game} game @param {boolean} isDue */
function whilePlaying(game, isDue) {
  const isEarly = game.moves.length < 2;
  const isClaim = game.canClaimDraw && isDue;
  const resign = () => ask("Resign this game?", "Resign", act(game, "resign"));
  return [
    button(isClaim ? "Claim draw" : "Offer draw", act(game, "draw/yes"), {
      disabled: isEarly || (game.drawOffer !== null && !isClaim),
    }),
    allows(game, "Takeback") &&
      button("Take back", act(game, "takeback/yes"), {
        disabled: !game.moves.length || game.takebackOffer !== null,
      }),
    isEarly && allows(game, "Abort")
      ? button("Abort", act(game, "abort"))
      : button("Resign", resign),
  ];
}

/**
 * @param {Game} game @param {Color} side
 * @param {number | null} wait The seconds until an opponent who has left may be claimed against.
 */
export function offers(game, side, wait) {
  const { displayName: name } = game.players[opposite(side)].user;
  /** @param {string} sentence @param {string[][]} replies Each label and its action. */
  const offer = (sentence, ...replies) =>
    html(
      "div",
      { class: `row ${replies.length ? "question" : ""}` },
      html("p", {}, sentence),
      row(replies.map(([label, action]) => button(label, act(game, action)))),
    );
  /** @param {string} kind */
  const replies = (kind) => [
    ["Accept", `${kind}/accept`],
    ["Decline", `${kind}/no`],
  ];
  const declined = game.declined[side];
  const isTheirTurn = game.frames[game.frames.length - 1].turn !== side;
  const isGone = wait !== null && isTheirTurn && game.moves.length > 1;
  const claims = wait
    ? []
    : [
        ["Claim win", "claim-victory"],
        ["Call a draw", "claim-draw"],
      ];
  return [
    game.drawOffer === side && offer("You have offered a draw."),
    game.drawOffer === opposite(side) && offer(`${name} offers a draw.`, ...replies("draw")),
    game.takebackOffer === side && offer("You have asked to take a move back."),
    game.takebackOffer === opposite(side) &&
      offer(`${name} asks to take a move back.`, ...replies("takeback")),
    declined && offer(`${name} has declined the ${declined}.`),
    isGone && offer(`${name} has left.${wait ? " You can soon claim the game." : ""}`, ...claims),
  ];
}

/** The same game with the colours changed. @param {Game} game @param {Color} side */
async function rematch(game, side) {
  const { user, aiLevel } = game.players[opposite(side)];
  const clock = game.time?.control;
  const terms = { variant: game.layout.key, fen: game.setUp, clock, color: opposite(side) };
  if (!aiLevel) return challenge(user.name, { ...terms, rated: game.rated });
  const { id } = await post("api/challenge/ai", { ...terms, level: aiLevel });
  location.hash = path`#/game/${id}`;
}
