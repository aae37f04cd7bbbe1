// Buttons, forms and dialogs. Each does its work once at a time, and says why if that fails.

import { fill, html, row } from "./dom.js";
import { showFault } from "./faults.js";
import { notify, sentenceOf } from "./notices.js";

/** @import {Attributes, Child} from "./dom.js" */
/** @typedef {(fields: Record<string, string>) => unknown} Submit */

const REPEAT_MS = 1000;

/**
 * Work that has gone to another view is not done again while that view loads.
 * @param {() => unknown} work @param {(sentence: string) => void} complain
 */
function oneAtATime(work, complain) {
  let isBusy = false;
  /** @type {string | null} */
  let wentTo = null;
  return async () => {
    if (isBusy || location.hash === wentTo) return;
    const place = location.hash;
    isBusy = true;
    try {
      await work();
      wentTo = location.hash === place ? null : location.hash;
    } catch (error) {
      complain(sentenceOf(error));
    }
    isBusy = false;
  };
}

/**
 * The second half of a double click is ignored, unless the button `repeats`.
 * @param {Child} label @param {() => unknown} work @param {Attributes} options
 */
export function button(label, work, { repeats, ...attributes } = {}) {
  const element = html("button", { type: "button", ...attributes }, label);
  const act = oneAtATime(work, notify);
  element.addEventListener("click", (event) => (repeats || event.detail < 2) && act());
  return element;
}

/** A link that looks like a button. @param {string} label @param {string} href @param {Attributes} more */
export function linkButton(label, href, more = {}) {
  return html("a", { class: "button", href, ...more }, label);
}

/** @param {string} label */
export function submitButton(label) {
  const element = html("button", { class: "primary" }, label);
  element.addEventListener("click", (event) => event.detail > 1 && event.preventDefault());
  return element;
}

/** @param {HTMLFormElement | undefined} element */
export function fieldsOf(element) {
  return Object.fromEntries([...new FormData(element)].map(([k, v]) => [k, `${v}`.trim()]));
}

/**
 * Sending it again at once, with nothing typed or chosen between, is taken for a slip.
 * @param {Submit} submit @param {Child[]} children
 */
export function form(submit, ...children) {
  const fault = html("p", { class: "fault", role: "alert" });
  const element = html("form", { autocomplete: "off" }, ...children, fault);
  let doneAt = -Infinity;
  const send = async () => {
    showFault(element, "");
    await submit(fieldsOf(element));
    doneAt = performance.now();
  };
  const act = oneAtATime(send, (sentence) => showFault(element, sentence));
  element.addEventListener("input", () => {
    doneAt = -Infinity;
  });
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    if (performance.now() - doneAt > REPEAT_MS) act();
  });
  return element;
}

/**
 * A field that is emptied as each line is taken, so that the next can be typed at once.
 * @param {HTMLInputElement} typed @param {string} verb @param {(text: string) => unknown} take
 */
export function entry(typed, verb, take) {
  const element = html(
    "form",
    { class: "entry", autocomplete: "off" },
    typed,
    html("button", {}, verb),
  );
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    const text = typed.value.trim();
    typed.value = "";
    if (text) take(text);
  });
  return element;
}

/** @param {string} label @param {HTMLElement} control */
export function field(label, control) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}

/** For names and moves, which a phone must not correct. @param {Attributes} attributes */
export function input(attributes) {
  const literal = { autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
  return html("input", { ...literal, ...attributes });
}

/** @param {string} name @param {string[][]} options Each value and its label. */
export function select(name, options, chosen = "") {
  const each = options.map(([value, label]) =>
    html("option", { value, selected: value === chosen }, label),
  );
  return html("select", { name }, each);
}

/** @param {string} name @param {string} label */
export function checkbox(name, label, checked = false) {
  const box = html("input", { type: "checkbox", name, value: "true", checked });
  return html("label", { class: "check" }, box, label);
}

/** @param {string} title @param {string} verb @param {Submit} submit @param {Child[]} children */
export function ask(title, verb, submit, ...children) {
  const dialog = html("dialog", { "aria-label": title });
  const close = () => dialog.close();
  const finish = async (/** @type {Record<string, string>} */ fields) => {
    await submit(fields);
    close();
  };
  const buttons = row(button("Cancel", close), submitButton(verb));
  fill(dialog, html("h2", {}, title), form(finish, ...children, buttons));
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}
