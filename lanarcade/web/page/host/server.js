// Asking the server, and what it has said of the room. The secret goes in a header, and is kept for this tab alone.

import { home } from "../loader.js";
import { thisTab } from "../storage.js";
import { language, t } from "../words.js";

const LOOK_MS = 300;
const HIDDEN_MS = 2000;

/** @type {Record<string, any> & Omit<import("../wire.js").Overview, "results">} */
export const room = { known: {}, loaded: false, linkDown: false };
/** @type {Record<string, any>} */
export const page = { draw: null, news: null, secret: thisTab.get("host") ?? "" };
export const isNarrow = () => innerWidth < 700;

export class Refusal extends Error {
  constructor({ code, reason }) {
    super(reason);
    this.code = code;
  }
}

let scheduled = false;

export function redraw() {
  if (scheduled) return;
  scheduled = true;
  queueMicrotask(() => {
    scheduled = false;
    page.draw();
  });
}

/** Shows a line to the host until the next thing that they do. */
export function tell(text, bad = false) {
  page.news = { text, bad, at: Date.now() };
  redraw();
}

export function keepSecret(secret) {
  thisTab.set("host", (page.secret = secret));
  redraw();
}

function noAnswer() {
  throw new Refusal({ code: "link_down", reason: t("The server did not answer. Is it still running?") });
}

async function post(route, body) {
  const headers = { "Authorization": `Bearer ${encodeURIComponent(page.secret)}`, "Content-Type": "application/json", "Accept-Language": language() };
  const response = await fetch(`${home}host/${route}`, { method: "POST", headers, body: JSON.stringify(body) }).catch(noAnswer);
  if (response.ok) return response;
  if (response.status === 401) keepSecret("");
  throw new Refusal(await response.json().catch(noAnswer));
}

export const ask = async (route, body = {}) => (await post(route, body)).json().catch(noAnswer);

/** Makes a handler of something that may be refused. */
export const attempt = (work) => async (...given) => {
  page.news = null;
  try {
    await work(...given);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(error.message, true);
  } finally {
    redraw();
  }
};

/**
 * For a loader whose answers may overtake each other. Each of its calls takes a turn, and shows what it gets only if
 * that turn is still the latest.
 */
export function turns() {
  let taken = 0;
  return () => {
    const turn = ++taken;
    return { isLatest: () => turn === taken };
  };
}

let looksAsked = 0;
let latestLook = 0;

export async function look() {
  const turn = ++looksAsked;
  const pieces = await ask("look", { known: room.known, narrow: isNarrow() });
  if (turn < latestLook) return; // A later look has overtaken this one.
  latestLook = turn;
  for (const [piece, [mark, value]] of Object.entries(pieces)) [room.known[piece], room[piece]] = [mark, value];
  if (Object.keys(pieces).length || room.linkDown) redraw();
  Object.assign(room, { loaded: true, linkDown: false });
}

export async function command(request) {
  await ask("command", request);
  await look();
}

export async function keepLooking() {
  try {
    if (page.secret) await look();
  } catch (error) {
    room.linkDown = Boolean(page.secret);
    if (!page.secret) tell(error.message, true);
    redraw();
  }
  setTimeout(keepLooking, document.hidden || room.linkDown ? HIDDEN_MS : LOOK_MS);
}

export async function download(route, body, fileName) {
  tell(t("Making {file}…", { file: fileName }));
  saveFile(await (await post(route, body)).blob().catch(noAnswer), fileName);
}

export function saveFile(blob, fileName) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  tell(t("{file} is in your downloads.", { file: fileName }));
}

/** A file in base64, as a request carries it. */
export function encoded(file, mostBytes) {
  const size = mostBytes >= 2 ** 20 ? `${mostBytes >> 20} MB` : `${mostBytes >> 10} kB`;
  if (file.size > mostBytes) throw new Refusal({ reason: t("{file} is too large. The limit is {size}.", { file: file.name, size }) });
  return new Promise((done, failed) => {
    const onerror = () => failed(new Refusal({ reason: t("{file} cannot be read. Is it a folder?", { file: file.name }) }));
    const reader = Object.assign(new FileReader(), { onerror, onload: () => done(reader.result.split("base64,")[1] ?? "") });
    reader.readAsDataURL(file);
  });
}
