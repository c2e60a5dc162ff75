// @ts-check
// The seasons' tables, each night's podium and picture, and the nod for regulars who are back.

/** @import { Night, NightPicture, Returning, Season, Seasons } from "../wire.js" */
/** @import { Place } from "./router.js" */
import { h } from "../dom.js";
import { date, pictureName, t, tc, tn, withLabel, withParts } from "../words.js";
import { newPaging, paged } from "./paging.js";
import { button, cells, labelled, note, row, section, select, sure, table } from "./parts.js";
import { go, here } from "./router.js";
import { ask, command, room, turns } from "./server.js";

/** @type {{known: Seasons | null, picture: NightPicture | null}} */
const view = { known: null, picture: null };
const paging = newPaging();
const takeTurn = turns();
const NIGHTS_A_PAGE = 6;
const MOST_NAMED = 6;

/** @type {(at: number) => string} */
const dayOf = (at) => date(at, { dateStyle: "long" });
/** @type {(number: number) => string} */
const seasonName = (number) => t("Season {number}", { number });
/** @type {(count: number) => string} */
const nightsIn = (count) => tn("{count} night", "{count} nights", count);

/** @param {Place} place */
export async function loadNights({ night }) {
  const { isLatest } = takeTurn();
  view.picture = null;
  if (!night) view.known = await ask("seasons");
  else {
    const picture = await ask("night-picture", { event: night });
    if (isLatest()) view.picture = picture;
  }
}

/** @type {(night: Night) => unknown} */
function nightCard({ event, at, places, games }) {
  const podium = places.filter(({ place }) => place <= 3).slice(0, MOST_NAMED);
  return h("article.lesson", { key: event }, h("h3", dayOf(at)),
    note(tn("{count} player", "{count} players", places.length), " · ",
      tn("{count} game", "{count} games", games.length)),
    h("ol.podium", podium.map(({ place, person, points }) =>
      h("li", { value: place }, h("bdi", person.name), `, ${tn("{count} point", "{count} points", points)}`))),
    row(button(t("Picture"), () => go("records", { night: event }),
      { label: t("Picture of {date}", { date: dayOf(at) }) })));
}

/** @type {(season: Season) => unknown} */
const seasonTable = (season) => table(seasonName(season.number),
  [tc("in a ranking", "Place"), t("Name"), t("Points"), t("Nights"), tc("how many nights", "Won")],
  season.table.map(({ place, person, points, nights, wins }) => h("tr", { key: person.player },
    cells(place, [h("bdi", person.name), " ", person.crown && h("span.status.away", t("Champion"))],
      points, nights, wins))), "people");

async function beginSeason() {
  await ask("new-season");
  view.known = await ask("seasons");
  go("records", {}, { replace: true });
}

/** Nothing, until there has been a night. @param {Place} place */
export function nightsSection(place) {
  const { known } = view;
  if (!known?.seasons.some(({ nights }) => nights.length)) return null;
  const { seasons } = known;
  const season = seasons.find(({ number }) => `${number}` === place.season) ?? seasons[0];
  const { shown, pages } = paged(season.nights, paging, "", () => "", NIGHTS_A_PAGE);
  const choices = seasons.map(({ number, nights }) => [number, withLabel(seasonName(number), nightsIn(nights.length))]);
  const choose = (/** @type {number} */ number) => go("records", { season: number }, { replace: true });
  const question = t("Start a new season? Everyone goes back to 0 points. This one is kept, and so is the crown.");
  return section(t("Games nights"),
    row(labelled(t("Season"), select(season.number, choices, choose)),
      button(t("Start a new season"), sure(question, beginSeason), { off: !seasons[0].nights.length })),
    season.nights.length ? seasonTable(season) : h("p", t("The next night is this season's first.")),
    note(known.rule), h(".grid", shown.map(nightCard)), pages,
    note(withParts(t("Each night's picture is saved in {folder}"), { folder: h("bdi", known.folder) })));
}

export function nightPicture() {
  const url = view.picture && `data:image/png;base64,${view.picture.png}`;
  const { event = "", exhibits = [] } = view.picture ?? {};
  const wipe = (/** @type {string} */ key) => async () => {
    await command({ type: "wipe_from_night", event, key });
    await loadNights(here());
  };
  return section(t("A night's picture"),
    row(button(t("◀ All records"), () => go("records")),
      url && h("a.button", { href: url, download: pictureName(view.picture?.stamp ?? "") }, t("Download"))),
    exhibits.length > 0 && row(exhibits.map(({ key, label }) =>
      button(t("Wipe: {what}", { what: label }),
        sure(t("Take this drawing out of the picture and the records?"), wipe(key)), { key }))),
    url ? h("img.night-picture", { src: url, alt: t("The night's podium, awards and drawings") })
      : note(t("Drawing it…")));
}

/** @type {Map<string, Returning>} A row stays until all are settled, so that another never slides under the pointer. */
const asked = new Map();

/** @type {(one: Returning) => string} */
const keyOf = ({ guest, regular }) => `${guest.player} ${regular.person.player}`;

export function whoIsBack() {
  /** @type {Returning[]} */
  const waiting = room.returning ?? [];
  if (!waiting.length) asked.clear();
  for (const one of waiting) asked.set(keyOf(one), one);
  const rows = [...asked].map(([key, { guest, regular: { person, nights, last } }]) => {
    const off = !waiting.some((one) => keyOf(one) === key);
    const nod = (/** @type {boolean} */ yes) => () =>
      command({ type: "nod", player: guest.player, regular: person.player, yes });
    const past = tn("{count} night, last on {date}", "{count} nights, last on {date}", nights, { date: dayOf(last) });
    const both = { guest: guest.name, name: person.name };
    return h("li", { key },
      h("p", withParts(t("{guest} asks to be {name}"),
        { guest: h("bdi", guest.name), name: h("b", h("bdi", person.name)) }),
      nights > 0 && h("small", past)),
      row(button(t("Yes"), nod(true), { kind: "go", off, label: t("Yes, {guest} is {name}", both) }),
        button(t("No"), nod(false), { off, label: t("No, {guest} is not {name}", both) })));
  });
  return rows.length > 0 && section(t("Who is back?"),
    note(t("Say yes only if it is really them. They get all that the name has earned.")),
    h("ul.starts", rows));
}
