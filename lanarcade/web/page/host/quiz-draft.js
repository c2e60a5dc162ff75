// The quiz that is being edited, and saving it as it is typed.
// The server refuses a save that is based on an older revision, so two editors cannot overwrite each other unawares.

import { thisTab } from "../storage.js";
import { ask, redraw } from "./server.js";

const SAVE_MS = 400;
const RETRY_MS = 2000;

export const draft = { pack: null, problem: null };
let saved = ""; // The pack as the server last had it, with each picture in short.
let marks = new Map(); // From a picture to the mark by which the saved revision knows it.
let timer = null;
let saving = null;

const brief = (key, value) => (key === "picture" && value ? `${value.length} ${value.slice(-60)}` : value);
const gist = ({ title, questions }) => JSON.stringify([title, questions], brief);

export const isOpen = () => Boolean(draft.pack);
export const isSaved = () => !draft.pack || gist(draft.pack) === saved;

/** With no `file`, it is saved as a new pack. */
export function openPack({ file = "", revision = "", title, questions, faults = [], marks: known = [], report = [] }) {
  Object.assign(draft, { pack: { file, revision, title, questions, faults, report, at: 0 }, problem: null });
  saved = file || !title ? gist(draft.pack) : "";
  marks = new Map(file ? questions.map(({ picture }, at) => [picture, known[at]]) : []);
  thisTab.set("pack", file);
  scrollTo(0, 0);
}

/** After a reload, the editor opens where it was. */
export async function recover() {
  const file = !draft.pack && thisTab.get("pack");
  thisTab.set("pack", draft.pack?.file);
  if (file) openPack(await ask("open-pack", { file }));
}

async function send(pack) {
  const sent = gist(pack);
  const pictures = pack.questions.map(({ picture }) => picture);
  const questions = pack.questions.map((item) => (item.picture ? { ...item, picture: marks.get(item.picture) || item.picture } : item));
  try {
    const { file, revision, faults, marks: known } = await ask("save-pack", { file: pack.file, revision: pack.revision, title: pack.title, questions });
    Object.assign(pack, { file, revision, faults });
    [saved, marks, draft.problem] = [sent, new Map(pictures.map((picture, at) => [picture, known[at]])), null];
    thisTab.set("pack", file);
  } catch (refusal) {
    draft.problem = refusal;
  }
}

async function saveNow() {
  await saving;
  if (isSaved() || draft.problem?.code === "changed_elsewhere") return;
  await (saving = send(draft.pack));
  redraw();
}

/** For every frame that the editor draws. */
export function saveSoon() {
  if (timer || isSaved() || draft.problem?.code === "changed_elsewhere") return;
  timer = setTimeout(() => saveNow().finally(() => {
    timer = null;
    saveSoon();
  }), draft.problem ? RETRY_MS : SAVE_MS);
}

/** Tells whether it could, which it cannot with changes that are not saved. */
export async function closePack() {
  await saveNow();
  if (!isSaved() && !window.confirm("The latest changes are not saved. Leave without them?")) return false;
  draft.pack = null;
  thisTab.set("pack", null);
  return true;
}

addEventListener("beforeunload", (event) => isSaved() || event.preventDefault());
