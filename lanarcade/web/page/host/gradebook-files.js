// @ts-check
// A class's marks as files: for a spreadsheet, and for the school's system.

/** @import { GradebookFile } from "../wire.js" */
import { h } from "../dom.js";
import { button, labelled, plural, row, select } from "./parts.js";
import { ask, saveFile, tell } from "./server.js";

const SYSTEMS = { canvas: "Canvas", moodle: "Moodle", brightspace: "Brightspace", blackboard: "Blackboard" };

/** @typedef {{key?: string, event?: string}} Which A class's whole term, or one event. */
/** @type {{of: string, pickedFor: string, system: string, leftOut: string[], by: string}} */
const view = { of: "", pickedFor: "", system: "", leftOut: [], by: "" };

/** @type {(which: Which, layout: string | null) => Promise<void>} */
async function save(which, layout) {
  tell("Making the file…");
  /** @type {GradebookFile} */
  const made = await ask("gradebook-file", { ...which, layout });
  Object.assign(view, { of: JSON.stringify(which), leftOut: made.left_out ?? [], by: made.layout });
  saveFile(new Blob([Uint8Array.from(atob(made.data), (letter) => letter.charCodeAt(0))]), made.name);
}

/** @type {(which: Which) => unknown} */
function leftOut(which) {
  const system = Object.entries(SYSTEMS).find(([key]) => key === view.by)?.[1];
  return view.of === JSON.stringify(which) && view.leftOut.length > 0 && h("p.notes.left-out-names", { role: "note" },
    `The file leaves out ${plural(view.leftOut.length, "student")} whom ${system} would not know: `,
    h("bdi", view.leftOut.join(", ")), ". Enter their marks by hand.");
}

/** @type {(key: string, usual: string | null) => unknown} */
export function termFiles(key, usual) {
  const system = (view.pickedFor === key && view.system) || usual || "canvas";
  const pick = (/** @type {string} */ one) => Object.assign(view, { system: one, pickedFor: key });
  return [
    h(".files",
      row(button("Gradebook (Excel)", () => save({ key }, "xlsx")),
        button("CSV", () => save({ key }, "csv"), { label: "Gradebook (CSV)", kind: "quiet" })),
      h(".row.school", labelled("Your school's system", select(system, Object.entries(SYSTEMS), pick)),
        button("Download to import", () => save({ key }, system), { kind: "go" }))),
    leftOut({ key }),
  ];
}

/**
 * In the layout of the system that the class's list came from.
 * @type {(event: string) => unknown}
 */
export const eventMarks = (event) => [
  button("For the school's system", () => save({ event }, null)),
  leftOut({ event }),
];
