// A finished game with its review. Nothing in this folder is loaded until a review is opened.

import { Table } from "../board/table.js";
import { button, linkButton } from "../controls.js";
import { fill, html, muted, redraw } from "../dom.js";
import { Failure, get, path, post } from "../net/api.js";
import { me } from "../net/session.js";
import { sentenceOf } from "../notices.js";
import { Seats } from "../views/seats.js";
import { COLORS, capital, counted, endingOf, versus } from "../words.js";
import { graph } from "./graph.js";
import { MARKS, nameOf, summary } from "./summary.js";

/** @import {Choice, Fault, Frame, Game, Mistake, Position, Review, Visit} from "../types.js" */
/**
 * @typedef {{mistake: Mistake, choices: Choice[], tried: Choice | null, isGivenUp?: boolean}} Retry
 *   The user is looking for a better move.
 */

const POLL_MS = 700;

/** A move's number stays on the same line as the move. @param {string} text */
const unbroken = (text) => text.replace(/\b(\d+\.) /g, "$1\u00a0");

const styled = new Promise((resolve) => {
  const link = html("link", { rel: "stylesheet", href: "page/files/review/review.css" });
  link.onload = link.onerror = resolve;
  document.head.append(link);
});

/** @param {Visit} visit */
export async function reviewView({ id, signal }) {
  const ask = () => post(path`page/game/${id}/review`);
  const first = await ask();
  const [game] = await Promise.all([get(path`page/game/${id}`), styled]);
  const view = new ReviewView(game, signal);
  view.follow(first, ask, signal);
  return view.element;
}

class ReviewView {
  #game;
  #ply;
  /** @type {Review | null} */
  #review = null;
  /** @type {Retry | null} */
  #retry = null;
  #overview = html("div", { class: "overview" });
  #verdict = html("div", { class: "verdict", role: "status" });
  #buttons = html("div", { class: "row actions" });
  /** @type {ReturnType<typeof graph> | null} */
  #graph = null;

  /** @param {Game} game @param {AbortSignal} signal */
  constructor(game, signal) {
    this.#game = game;
    this.#ply = game.moves.length;
    const owner = {
      play: (/** @type {Choice} */ move) => this.#try(move),
      judge: (/** @type {string} */ text) =>
        get(`page/position/verdict${this.#position}${path`&move=${text}`}`),
      goTo: (/** @type {number} */ ply) => this.#goTo(ply),
    };
    const { user, aiLevel } = game.players.black;
    const table = new Table(game.layout, owner, signal, !aiLevel && user.id === me?.id);
    this.table = table;
    this.seats = new Seats(table.seats);
    this.seats.tick(null);
    const back = linkButton("Back to the game", path`#/game/${game.id}`);
    const side = html(
      "div",
      { class: "side" },
      html("h1", { class: "unseen" }, `Review of ${versus(game)}`),
      [table.note, this.#verdict, this.#buttons, table.entry, this.#overview, table.moves.element],
      html("div", { class: "row actions" }, back),
    );
    this.element = html("div", { class: "game review" }, table.element, side);
    this.#draw();
  }

  /**
   * Ask until the review is made.
   * @param {{review?: Review, progress: number, ahead: number}} answer
   * @param {() => Promise<any>} ask @param {AbortSignal} signal
   */
  async follow(answer, ask, signal) {
    let trouble = "";
    while (!answer.review) {
      const { progress, ahead } = answer;
      const doing = ahead ? `Waiting for ${counted(ahead, "other review")}.` : "Reviewing…";
      const bar = html("progress", { value: progress, "aria-label": "Reviewing" });
      fill(this.#overview, html("p", {}, muted(trouble || doing)), bar);
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
      if (signal.aborted) return;
      try {
        [answer, trouble] = [await ask(), ""];
      } catch (error) {
        trouble = sentenceOf(error);
        if (error instanceof Failure && [0, 429, 502, 503].includes(error.status)) continue;
        fill(this.#overview, html("p", { class: "fault", role: "alert" }, trouble));
        return;
      }
    }
    this.#review = answer.review;
    this.#graph = graph(answer.review, this.#game.frames, (ply) => this.#goTo(ply));
    fill(this.#overview, this.#graph.element, summary(answer.review, this.#game));
    this.#draw();
  }

  /** The position that is shown, as the server's routes take it. */
  get #position() {
    return path`?variant=${this.#game.layout.key}&fen=${this.#game.frames[this.#ply].fen}`;
  }

  /** @param {number} ply */
  #goTo(ply) {
    [this.#ply, this.#retry] = [Math.min(ply, this.#game.moves.length), null];
    this.#draw();
  }

  /** @param {Mistake} mistake */
  async #tryAgain(mistake) {
    this.#goTo(mistake.ply);
    /** @type {Position} */
    const { choices } = await get(`page/position${this.#position}`);
    if (this.#ply !== mistake.ply) return;
    this.#retry = { mistake, choices, tried: null };
    this.#draw();
  }

  /** @param {Choice | null} tried */
  #try(tried, isGivenUp = false) {
    if (this.#retry) this.#retry = { ...this.#retry, tried, isGivenUp };
    this.#draw();
  }

  #draw() {
    const [game, retry, mistakes] = [this.#game, this.#retry, this.#review?.mistakes ?? []];
    const here = mistakes.find(({ ply }) => ply + 1 === this.#ply);
    /** @type {Frame[]} */
    let frames = game.frames.map((frame, after) => {
      const { judgement } = mistakes.find(({ ply }) => ply + 1 === after) ?? {};
      return judgement ? { ...frame, san: frame.san + MARKS[judgement], judgement } : frame;
    });
    if (retry) frames = [...frames.slice(0, this.#ply + 1), ...(retry.tried ? [retry.tried] : [])];
    const ply = retry ? frames.length - 1 : this.#ply;
    const said = retry ? this.#onRetry(retry) : this.#onMove(here);
    const choices = retry && !retry.tried ? retry.choices : [];
    const side = choices.length ? frames[ply].turn : null;
    this.table.entry.hidden = !side;
    this.table.show({ frames, ply, choices, side, status: "", arrows: said.arrows });
    this.seats.show(game, frames[ply]);
    this.#graph?.show(this.#ply);
    this.#verdict.className = `verdict ${said.kind}`;
    redraw(this.#verdict, said, () => [
      html("b", {}, said.title),
      html("p", {}, unbroken(said.sentence)),
      html("p", {}, muted(unbroken(said.line))),
    ]);
    redraw(this.#buttons, [this.#ply, said, mistakes.length], () => this.#actions(here, said.kind));
  }

  /** @param {Mistake | undefined} mistake */
  #onMove(mistake) {
    const [{ frames, moves }, ply] = [this.#game, this.#ply];
    if (mistake) {
      const { judgement, sentence, arrows, line } = mistake;
      const title = `${nameOf(frames, ply)}${MARKS[judgement]} ${capital(judgement)}`;
      return { kind: judgement, title, sentence, line: line && `Better: ${line}`, arrows };
    }
    const white = Math.round(this.#review?.chances[ply] ?? NaN);
    const [color, chances] = white < 50 ? [COLORS[1], 100 - white] : [COLORS[0], white];
    const standing = this.#review ? `${capital(color)}'s winning chances are ${chances}%.` : "";
    const sentence = ply === moves.length ? endingOf(this.#game) : standing;
    return { kind: "", title: nameOf(frames, ply), sentence, line: "", arrows: [] };
  }

  /** @param {Retry} retry */
  #onRetry({ mistake, tried, isGivenUp }) {
    const [before, played] = this.#game.frames.slice(mistake.ply);
    const quiet = { kind: "", line: "", arrows: [] };
    if (!tried) {
      const sentence = `Find a better move than ${played.san} for ${capital(before.turn)}.`;
      return { ...quiet, title: "Your move", sentence };
    }
    if (tried.uci === mistake.best) {
      const sentence = `${tried.san} is the best move.`;
      const title = isGivenUp ? "The answer" : "Right";
      return { ...quiet, kind: "good", title, sentence, line: mistake.line };
    }
    /** @type {Fault | null | undefined} */
    const fault = mistake.tries[tried.uci];
    if (fault === null) {
      const line = `The bot's choice: ${mistake.line}`;
      return {
        ...quiet,
        kind: "good",
        title: "Right",
        sentence: `${tried.san} is good too.`,
        line,
      };
    }
    const otherwise =
      tried.uci === played.uci ? "That is the game's move." : `There is better than ${tried.san}.`;
    const { judgement = "inaccuracy", sentence, arrows = [] } = fault ?? {};
    return { ...quiet, kind: judgement, title: "Not yet", sentence: sentence || otherwise, arrows };
  }

  /** @param {Mistake | undefined} here @param {string} kind */
  #actions(here, kind) {
    const [retry, mistakes] = [this.#retry, this.#review?.mistakes ?? []];
    const later = mistakes.find(({ ply }) => ply + 1 > this.#ply + (retry ? 1 : 0));
    const next = later ?? mistakes[0];
    const isSolving = retry && kind !== "good";
    const mayRetry = retry ? retry.tried && isSolving : here?.best;
    const again = () => (here && !retry ? this.#tryAgain(here) : this.#try(null));
    const best = retry?.choices.find(({ uci }) => uci === retry.mistake.best) ?? null;
    return [
      mayRetry && button("Try again", again, { class: "primary" }),
      isSolving && button("Show the answer", () => this.#try(best, true)),
      next &&
        next !== (retry ? null : here) &&
        button(later ? "Next mistake" : "First mistake", () => this.#goTo(next.ply + 1), {
          class: !mayRetry && !isSolving && "primary",
          repeats: true,
        }),
    ];
  }
}
