// @ts-check
// The host's own words for Forgery and prompts for Con Artist.

/** @import { ListSummary } from "../wire.js" */

import { h } from "../dom.js";
import { sentences, t, tn } from "../words.js";
import { button, fileButton, note, row, section, sure } from "./parts.js";
import { ask, encoded, room, turns } from "./server.js";

/** @type {ListSummary[]} */
let lists = [];
const takeTurn = turns();

export async function loadOwnLists() {
  const { isLatest } = takeTurn();
  const found = await ask("own-lists");
  if (isLatest()) lists = found;
}

/** @type {(route: string, body: object) => Promise<void>} */
async function change(route, body) {
  lists = await ask(route, body);
  takeTurn(); // A reading that is still on its way may be from before the change.
}

/** @param {ListSummary["deck"]} deck */
const addTo = (deck) => async (/** @type {File} */ file) => {
  await change("add-own-list", { deck, name: file.name, file: await encoded(file, room.most.list_bytes) });
};

/** @param {ListSummary} list */
function ownList({ deck, name, entries, sample, fault }) {
  const remove = () => change("delete-own-list", { deck, name });
  const size = deck === "words"
    ? tn("{count} word for Forgery", "{count} words for Forgery", entries)
    : tn("{count} prompt for Con Artist", "{count} prompts for Con Artist", entries);
  const start = h("p", { dir: "auto" }, sample.join(" · "), entries > sample.length && " …");
  return h("article.lesson", { key: `${deck}/${name}` }, h("h3", { dir: "auto" }, name),
    fault ? h("p.problem", t("That list cannot be used: {reason}", { reason: fault })) : [note(size), start],
    row(button(t("Delete"), sure(t("Delete {title}?", { title: name }), remove),
      { kind: "danger", label: t("Delete {title}", { title: name }) })));
}

export const ownListsSection = () => section(t("Your own words and prompts"),
  note(sentences(
    t("Add a text file with one entry to a line. Yours are dealt before the built-in ones, at any table."),
    t("For words, a line such as “# Animals” names the category that the Forger is told."))),
  row(fileButton(t("Add words for Forgery"), addTo("words")),
    fileButton(t("Add prompts for Con Artist"), addTo("prompts"))),
  lists.length > 0 && h(".grid", lists.map(ownList)));
