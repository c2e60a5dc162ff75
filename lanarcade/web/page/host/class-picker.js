// @ts-check
// Which class the next lesson or quiz is for.

import { labelled, plural, select } from "./parts.js";
import { command, room } from "./server.js";

/** @type {(key: string) => Promise<void>} */
export const useClass = (key) => command({ type: "use_class", key });

/** Someone with no class is not shown it. */
export function classPicker() {
  const choices = room.classes.map(({ key, name, students }) => [key, `${name} (${plural(students, "student")})`]);
  return choices.length > 0 && labelled("For which class",
    select(room.class_key, [...choices, ["", "No class list"]], useClass, { class: "class-picker" }));
}
