// @ts-check
// Importing questions: the file or pasted text, what the host has said about it, and how the server then read it.

/** @import { Preview } from "../wire.js" */
/** @typedef {{name: string, file?: string, beside?: Record<string, string>, pasted?: boolean, pack?: string}} Upload */
/**
 * @typedef {object} Hints
 * @property {string[]} [columns]
 * @property {number | null} [header_row]
 * @property {string} [sheet]
 * @property {string} [encoding]
 * @property {string} [separator]
 * @property {Record<string, string>} [picks]
 */
/** @typedef {{upload: Upload, hints: Hints, unticked: number[], found: Preview, waiting: boolean}} Importing */

import { h } from "../dom.js";
import { thisTab } from "../storage.js";
import { language, sentences, t } from "../words.js";
import { keepUpload, keptUpload } from "./import-store.js";
import { button, input, labelled, note, row, section } from "./parts.js";
import { openPack } from "./quiz-draft.js";
import { preview } from "./quiz-preview.js";
import { Refusal, ask, encoded, redraw, room, tell } from "./server.js";

/** @type {Importing | null} */
let importing = null;
/** @type {{text: string, open: boolean}} */
const pasting = thisTab.get("pasting") ?? { text: "", open: false };
/** @type {string[]} The unticked questions, each by its place and how many before it have that place. */
let leftOut = [];
let readIn = ""; // The language of the latest reading.

export const isImporting = () => Boolean(importing) || pasting.open;

/** @param {Partial<typeof pasting>} changes */
const setPasting = (changes) => thisTab.set("pasting", Object.assign(pasting, changes));
const keepChoices = () => thisTab.set("import", importing && { hints: importing.hints, leftOut });

/** @param {Preview} found */
function keysOf({ keys: places }) {
  const seen = new Map();
  return places.map((place) => `${place} ${seen.set(place, (seen.get(place) ?? 0) + 1).get(place)}`);
}

/** @type {(found: Preview) => number[]} */
const untickedIn = (found) => keysOf(found).flatMap((key, at) => (leftOut.includes(key) ? [at] : []));

/** @type {(upload: Upload, hints: Hints) => Promise<Preview>} */
function read({ name, file, beside, pasted, pack }, hints) {
  readIn = language();
  if (pack) return ask("read-pack", { name: pack, hints });
  return ask("read-questions", { name, file, beside, hints: pasted ? { ...hints, encoding: "utf-8" } : hints });
}

/** @type {(upload: Upload, hints?: Hints, unticked?: string[]) => Promise<void>} */
async function show(upload, hints = {}, unticked = []) {
  const found = await read(upload, hints);
  leftOut = unticked;
  importing = { upload, hints, found, unticked: untickedIn(found), waiting: false };
  keepChoices();
}

/** @param {Hints} changes */
async function change(changes) {
  if (!importing) return;
  const before = importing;
  // A header and columns belong to one sheet: the one that she picked, even if it is still being read.
  const isOnSheet = "header_row" in changes && before.found.sheets.length > 1;
  const onSheet = isOnSheet ? { sheet: before.hints.sheet || before.found.sheet } : {};
  const latest = (importing = { ...before, hints: { ...before.hints, ...onSheet, ...changes }, waiting: true });
  keepChoices();
  redraw();
  try {
    const found = await read(latest.upload, latest.hints);
    if (importing !== latest) return; // A second choice was made before the first was answered.
    if (found.sheet !== before.found.sheet) leftOut = [];
    // A place names its sheet only while all the sheets are read.
    else if (latest.hints.sheet && !before.hints.sheet)
      leftOut = leftOut.map((key) => key.replace(`sheet "${found.sheet}", `, ""));
    importing = { ...latest, found, unticked: untickedIn(found), waiting: false };
  } catch (refusal) {
    if (importing === latest) importing = { ...latest, hints: before.hints, waiting: before.waiting };
    throw refusal;
  } finally {
    keepChoices();
  }
}

/** @type {(at: number, ticked: boolean) => void} */
function tick(at, ticked) {
  if (!importing) return;
  const key = keysOf(importing.found)[at];
  leftOut = [...leftOut.filter((other) => other !== key), ...(ticked ? [] : [key])];
  importing.unticked = untickedIn(importing.found);
  keepChoices();
}

async function close() {
  importing = null;
  setPasting({ text: "", open: false });
  keepChoices();
  await keepUpload(null);
}

async function finish() {
  if (!importing) return;
  const {
    upload,
    unticked,
    found: { title, questions, summary, details },
  } = importing;
  const omitted = unticked.length ? [t("You left out {number} of them.", { number: unticked.length })] : [];
  const report = [summary, ...omitted, ...details];
  /** @type {any} */
  const pack = {
    title: title || (upload.pack && upload.name) || upload.name.replace(/\.[^.]*$/, "").slice(0, 30),
    questions: questions.filter((_, at) => !unticked.includes(at)),
    report,
  };
  openPack(pack);
  await close();
}

/** After a reload, the preview opens as it was. After a change of language, it is worded again. */
export async function recoverImport() {
  const [choices, upload] = [thisTab.get("import"), await keptUpload()];
  if (choices && upload && !importing) await show(upload, choices.hints, choices.leftOut);
  else if (readIn !== language()) await change({});
}

/** @type {(first: File, files: File[]) => Promise<void>} */
export async function importFiles(_, files) {
  const pictures = files.filter((file) => file.type.startsWith("image/"));
  const [main, ...others] = files.filter((file) => !pictures.includes(file));
  if (!main || others.length)
    throw new Refusal({ code: "bad_file", reason: t("Choose one question file, with any pictures that it names.") });
  const mostInAll = 2 * room.most.pack_bytes;
  if (files.reduce((sum, file) => sum + file.size, 0) > mostInAll) {
    const reason = t("Those files come to more than {megabytes} MB.", { megabytes: mostInAll >> 20 });
    throw new Refusal({ code: "bad_file", reason });
  }
  tell(t("Reading {file}…", { file: main.name }));
  const beside = await Promise.all(pictures.map(async (file) => [file.name, await encoded(file, mostInAll)]));
  const file = await encoded(main, room.most.pack_bytes);
  const upload = { name: main.name, file, beside: Object.fromEntries(beside) };
  await keepUpload(upload);
  await show(upload);
  tell("");
}

/**
 * Shows the file of one of the server's packs, for the host to pick between its readings.
 * @type {(pack: string, title: string) => Promise<void>}
 */
export async function importPack(pack, title) {
  const upload = { name: title, pack };
  await keepUpload(upload);
  await show(upload);
}

export const pasteButton = () => button(t("Paste questions"), () => setPasting({ open: true }));

function pasteBox() {
  const take = async () => {
    const upload = {
      name: t("Pasted questions"),
      file: await encoded(new File([pasting.text], t("Pasted questions")), room.most.pack_bytes),
      pasted: true,
    };
    await keepUpload(upload);
    await show(upload);
    setPasting({ open: false });
  };
  return section(
    t("Paste questions"),
    note(sentences(
      t("Copy numbered questions from a document, rows from a spreadsheet, or flash cards."),
      t("You will see how they are read before anything is kept."),
    )),
    labelled(
      t("Your questions"),
      input("textarea", pasting.text, (/** @type {string} */ text) => setPasting({ text }), {
        rows: 14,
        // Translators: An example of a pasted question. Keep the marks 1. a) and *b) as they are.
        placeholder: t("1. Which of these barks?\na) Cat\n*b) Dog"),
        spellcheck: "false",
      }),
    ),
    row(button(t("Read the questions"), take, { kind: "go", off: !pasting.text.trim() }), button(t("Cancel"), close)),
  );
}

export function importPreview() {
  if (pasting.open || !importing) return h("div", { key: "paste" }, pasteBox());
  return preview(importing, {
    change,
    tick,
    finish,
    close,
    edit: () => setPasting({ open: true }),
    hints: () => importing?.hints ?? {},
  });
}
