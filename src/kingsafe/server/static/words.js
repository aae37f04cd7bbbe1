// How people, clocks and games are named.

import { html } from "./dom.js";
import { path } from "./net/api.js";

/** @import {Challenge, Color, Game, Heading, Tournament} from "./types.js" */

/** @type {Color[]} */
export const COLORS = ["white", "black"];

/** @param {Color} color @returns {Color} */
export const opposite = (color) => (color === "white" ? "black" : "white");

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** The two sides, as a `select` takes them. */
export const SIDES = COLORS.map((color) => [color, capital(color)]);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} change */
export const signed = (change) => (change < 0 ? `−${-change}` : `+${change}`);

/** @param {unknown[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {number} time */
export const day = (time) => new Date(time).toLocaleDateString([], { dateStyle: "medium" });

/** @param {{name: string, displayName?: string, aiLevel?: number}} person */
export function playerLink({ name, displayName = name, aiLevel }) {
  return html(aiLevel ? "span" : "a", { href: !aiLevel && path`#/player/${name}` }, displayName);
}

/** @param {Heading} game */
export const versus = ({ players }) =>
  COLORS.map((color) => players[color].user.displayName).join(" – ");

/** For each move; 0 unless it is correspondence. */
export const daysOf = (control = "") => Number(control.match(/^(\d+)\/move$/)?.[1] ?? 0) / 86400;

/** A time control as players say it: `600+5` is `10+5`. @param {string | undefined} control */
export function controlName(control) {
  if (!control) return "No clock";
  const [, seconds, increment = 0] = control.match(/^([\d.]+)(?:\+([\d.]+))?$/) ?? [];
  if (seconds) return `${Number((Number(seconds) / 60).toFixed(2))}+${increment}`;
  return daysOf(control) ? `${counted(daysOf(control), "day")} a move` : control;
}

/** @param {Heading} game */
export function clockName({ clock, daysPerTurn }) {
  return daysPerTurn ? `${counted(daysPerTurn, "day")} a move` : controlName(clock?.control);
}

/** @param {Challenge} challenge */
export function termsOf({ timeControl, variant, rated, color, challenger }) {
  const side =
    color !== "random" && challenger && `${challenger.displayName} has ${capital(color)}`;
  return dotted(controlName(timeControl.control), variant.name, rated ? "Rated" : "Casual", side);
}

/** @param {Game} game One that is over. */
export function endingOf({ outcome, reason, noShow, players }) {
  const sentence = `${outcome?.sentence}${reason ? ` “${reason}”` : ""}`;
  if (!noShow) return sentence;
  const [color, seconds] = noShow;
  const time = seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");
  return `${sentence} ${players[color].user.displayName} made no first move in ${time}.`;
}

/** @param {Tournament} tournament */
export function progressOf({ status, round, nbRounds }) {
  if (status === "finished") return "Finished";
  return round ? `Round ${round} of ${nbRounds}` : "Open for entries";
}

/** @param {number} seconds */
export function duration(seconds) {
  const whole = Math.floor(seconds);
  const [days, hours] = [Math.floor(whole / 86400), Math.floor(whole / 3600) % 24];
  const [minutes, rest] = [Math.floor(whole / 60) % 60, `${whole % 60}`.padStart(2, "0")];
  if (days) return `${days}d ${hours}h`;
  return hours ? `${hours}:${`${minutes}`.padStart(2, "0")}:${rest}` : `${minutes}:${rest}`;
}
