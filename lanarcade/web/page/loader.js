// @ts-check
// Fetches the page's files, trying again for as long as it takes. The server puts this in the page itself, so that
// there is no first request to fail. It can import nothing.

/** @typedef {(use: (path: string) => any) => any} Definition A module, as web/joining.py rewrites it. */

const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 8000;
const STALLED_MS = 10_000;
const WORDS_MS = 4000; // After this the page starts in English, and changes when its words come.

const { files = "", main = "" } = document.getElementById("loader")?.dataset ?? {};
/** Which page this is: the guests' "page" or the "host" page. */
export const page = document.getElementById("loader")?.dataset.page ?? "";

/** The arcade's own address, which behind a proxy may have a path. It always ends in a slash. */
export const home = new URL(location.origin + location.pathname.replace(page === "host" ? /\/host\/?$/ : /\/?$/, "/"));

/** @type {Record<string, Definition>} */
const definitions = {};
/** @type {Record<string, any>} */
const modules = { "/loader.js": { home, page, fetchFile, load, loadSheet, use } };

/** A module that has been loaded. @param {string} path */
export function use(path) {
  return (modules[path] ??= definitions[path](use));
}

/** A server that has been upgraded no longer has this page's files. An error from a proxy is no sign of that. */
async function reloadIfOutdated() {
  const html = await fetch(home, { cache: "no-store" }).then((response) => response.text(), () => "").catch(() => "");
  const latest = /data-files="(files\/\w+\/)"/.exec(html)?.[1];
  if (latest && latest !== files) location.reload();
}

/**
 * An attempt that has stalled is left running beside the next, since it may only be slow.
 * @template T
 * @param {string} file
 * @param {(url: string) => Promise<T>} attempt
 * @returns {Promise<T>}
 */
async function persist(file, attempt) {
  /** @type {T[]} */
  const results = [];
  let wake = () => {};
  /** @param {number} ms */
  const rest = (ms) => new Promise((done) => setTimeout((wake = () => done(null)), ms));
  for (let tries = 0; !results.length; tries++) {
    // A browser remembers that a module failed, so each try needs an address of its own.
    const ended = attempt(`${home}${files}${file}${tries ? `?try=${tries}` : ""}`).then((result) => {
      results.push(result);
      wake();
    });
    const error = await Promise.race([rest(STALLED_MS * (tries + 1)), ended.catch((error) => error)]);
    if (error instanceof SyntaxError) throw error; // The browser is too old.
    if (results.length) break;
    reloadIfOutdated();
    await rest(Math.min(FIRST_PAUSE_MS * 2 ** tries, LONGEST_PAUSE_MS) * (0.25 + Math.random()));
  }
  return results[0];
}

/** @param {string} file */
export function fetchFile(file) {
  return persist(file, async (url) => {
    const response = await fetch(url);
    if (!response.ok) throw new Error(response.statusText);
    return response.arrayBuffer();
  });
}

/** Puts a joined style sheet before `place`. @param {string} part @param {Element} place */
export function loadSheet(part, place) {
  return persist(`${part}.css`, (href) => new Promise((onload, onerror) => {
    place.before(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload, onerror }));
  }));
}

/** Loads a joined script and its style sheet. @param {string} part */
export async function load(part) {
  const place = document.head.appendChild(document.createElement("meta")); // Sheets keep their order, however late.
  const [script] = await Promise.all([persist(`${part}.js`, (url) => import(url)), loadSheet(part, place)]);
  Object.assign(definitions, script.default);
}

const started = load(page).then(async () => {
  const { speak, preferredLanguage } = use("/words.js");
  await Promise.race([speak(preferredLanguage()), new Promise((done) => setTimeout(done, WORDS_MS))]);
  use(main);
});

/** For the browser's console, and for tests. @param {string} path */
async function pageModule(path) {
  await started;
  if (path.startsWith("/games/")) await use("/games.js").loadScenes();
  return use(path);
}
Object.assign(window, { pageModule });
