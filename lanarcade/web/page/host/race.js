// The strategy race, for the host and the projector.

import { h } from "../dom.js";
import { decimal, percent, t, tc, tn } from "../words.js";
import { button, cells, note, row, section, table } from "./parts.js";
import { go } from "./router.js";
import { command, download, room } from "./server.js";

const ROWS_A_COLUMN = 17; // On the projector.

export const steerRace = (action) => () => command({ type: "steer_race", action });
export const raceStatus = ({ entrants = 0 }) => tn("{count} entrant", "{count} entrants", entrants);
export const canRace = ({ entrants, running }) => entrants > 0 && !running;
export const raceButton = (race) => button(race.number ? t("Race again") : tc("verb on a button", "Race"), steerRace("run"), { kind: "go", off: !canRace(race) });

export async function openRace() {
  await steerRace("open")();
  go("room");
}

const nickname = ({ result }) => h("bdi", result.name);
const realName = (one) => (one.student && one.student.name !== one.result.name ? [h("bdi", one.student.name), h("small", nickname(one))] : nickname(one));

/** The bars grow from the last place up. */
function ranking({ running, number, winner }, nameOf, rowsAColumn) {
  const all = room.ranking;
  if (running) return h("p.racing", t("They are racing…"));
  if (!all.length) return null;
  const bar = ({ coins, place }) =>
    h(".lane", { class: place === 1 && "first", "--share": coins / (all[0].result.coins || 1), "--wait": 1 - place / all.length }, decimal(coins, 2));
  const count = Math.max(Math.ceil(all.length / rowsAColumn), 1), size = Math.ceil(all.length / count);
  const headings = [tc("in a ranking", "Place"), t("Name"), t("Coins a round"), tc("how often a strategy chose to share", "Shared")];
  const rows = all.map((one) => h("tr", cells(one.result.place, nameOf(one), bar(one.result), percent(one.result.shared))));
  return h(".race", { key: number, "--columns": count },
    h(".rankings", Array.from({ length: count }, (_, at) => table(t("Race {number}", { number }), headings, rows.slice(at * size, (at + 1) * size)))),
    h("p", h("b", t("The winner's way:")), " ", winner));
}

export const publicRanking = (race) => ranking(race, nickname, ROWS_A_COLUMN);

function files() {
  const save = (ending) => () => download("race-file", { xlsx: ending === "xlsx" }, `${tc("in a file's name", "strategy-race")}.${ending}`);
  return room.raced && [button(`${t("Rankings")} (Excel)`, save("xlsx")), button("CSV", save("csv"), { label: `${t("Rankings")} (CSV)`, kind: "quiet" })];
}

export const savedRaces = () => room.raced && section(t("Strategy race"), row(files()));

export function racePanel(race) {
  return section(t("Strategy race"),
    note(t("Each student builds a way of playing Steal or Share on their phone. Race them, let them revise, and race again.")),
    h("p.count", { role: "status" }, raceStatus(race)),
    row(raceButton(race), button(t("Close it"), steerRace("close")), files()),
    room.ranking.some((one) => one.student) && note(t("Only this page has the real names. The projector view shows nicknames.")),
    ranking(race, realName, Infinity));
}
