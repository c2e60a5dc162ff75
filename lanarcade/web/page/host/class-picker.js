// @ts-check
// Which class the next lesson or quiz is for.

import { t, tn } from "../words.js";
import { labelled, select } from "./parts.js";
import { command, room } from "./server.js";

/** @type {(key: string) => Promise<void>} */
export const useClass = (key) => command({ type: "use_class", key });

/** Someone with no class is not shown it. */
export function classPicker() {
  const choices = room.classes.map(({ key, name, students }) =>
    [key, `${name} (${tn("{count} student", "{count} students", students)})`]);
  return choices.length > 0 && labelled(t("For which class"),
    select(room.class_key, [...choices, ["", t("No class list")]], useClass, { class: "class-picker" }));
}
