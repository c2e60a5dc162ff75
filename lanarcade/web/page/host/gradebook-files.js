// @ts-check
// A class's marks as files: for a spreadsheet, and for the school's system.

/** @import { GradebookFile } from "../wire.js" */
import { h } from "../dom.js";
import { t, tn, withParts } from "../words.js";
import { button, labelled, row, select } from "./parts.js";
import { ask, saveFile, tell } from "./server.js";

const SYSTEMS = { canvas: "Canvas", moodle: "Moodle", brightspace: "Brightspace", blackboard: "Blackboard" };

/** @typedef {{key?: string, event?: string}} Which A class's whole term, or one event. */
/** @type {{of: string, pickedFor: string, system: string, leftOut: string[], by: string}} */
const view = { of: "", pickedFor: "", system: "", leftOut: [], by: "" };

/** @type {(which: Which, layout: string | null) => Promise<void>} */
async function save(which, layout) {
  tell(t("Making the file…"));
  /** @type {GradebookFile} */
  const made = await ask("gradebook-file", { ...which, layout });
  Object.assign(view, { of: JSON.stringify(which), leftOut: made.left_out ?? [], by: made.layout });
  saveFile(new Blob([Uint8Array.from(atob(made.data), (letter) => letter.charCodeAt(0))]), made.name);
}

/** @type {(which: Which) => unknown} */
function leftOut(which) {
  const system = Object.entries(SYSTEMS).find(([key]) => key === view.by)?.[1];
  return view.of === JSON.stringify(which) && view.leftOut.length > 0 && h("p.notes.left-out-names", { role: "note" },
    withParts(tn(
      "The file leaves out {count} student whom {system} would not know: {names}. Enter their marks by hand.",
      "The file leaves out {count} students whom {system} would not know: {names}. Enter their marks by hand.",
      view.leftOut.length, { system }), { names: h("bdi", view.leftOut.join(", ")) }));
}

/** @type {(key: string, usual: string | null) => unknown} */
export function termFiles(key, usual) {
  const system = (view.pickedFor === key && view.system) || usual || "canvas";
  const pick = (/** @type {string} */ one) => Object.assign(view, { system: one, pickedFor: key });
  return [
    h(".files",
      row(button(`${t("Gradebook")} (Excel)`, () => save({ key }, "xlsx")),
        button("CSV", () => save({ key }, "csv"), { label: `${t("Gradebook")} (CSV)`, kind: "quiet" })),
      h(".row.school", labelled(t("Your school's system"), select(system, Object.entries(SYSTEMS), pick)),
        button(t("Download to import"), () => save({ key }, system), { kind: "go" }))),
    leftOut({ key }),
  ];
}

/**
 * In the layout of the system that the class's list came from.
 * @type {(event: string) => unknown}
 */
export const eventMarks = (event) => [
  button(t("For the school's system"), () => save({ event }, null)),
  leftOut({ event }),
];
