// @ts-check
// What is half typed outlasts a reload. It is kept in this tab, and shown only to whoever typed it.

import { mirror } from "./mirror.js";
import { thisTab } from "./storage.js";

/** @type {Map<string, {label: string, draft: any}>} */
const inUse = new Map();

/**
 * An object whose fields are saved as they are set. There is one of each `kind`, which starts again from `blank` for
 * a new `subject`, a new player, or a new pupil who plays as the same one.
 * @template {object} Fields
 * @param {"answer" | "chat" | "drawing"} kind
 * @param {unknown} subject
 * @param {Fields} blank
 * @returns {Fields}
 */
export function keptDraft(kind, subject, blank) {
  const label = JSON.stringify([mirror.welcome?.player, mirror.house.student ?? "", subject]);
  if (inUse.get(kind)?.label !== label) {
    const stored = thisTab.get(`draft.${kind}`);
    const fields = stored?.label === label ? stored.fields : blank;
    const save = () => thisTab.set(`draft.${kind}`, { label, fields });
    const set = (/** @type {any} */ target, /** @type {string} */ key, /** @type {unknown} */ value) => {
      target[key] = value;
      save();
      return true;
    };
    inUse.set(kind, { label, draft: new Proxy(fields, { set }) });
    save();
  }
  return inUse.get(kind)?.draft;
}

/**
 * A question is known by its numbers, since its words change with the language. A server that has restarted gives the
 * same numbers to others, so this is for whenever the player arrives to find no table.
 */
export function forgetAnswers() {
  for (const kind of ["answer", "drawing"]) {
    inUse.delete(kind);
    thisTab.set(`draft.${kind}`, null);
  }
}
