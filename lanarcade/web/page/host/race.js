// The strategy race, for the host and the projector.

import { h } from "../dom.js";
import { button, cells, note, plural, row, section, table } from "./parts.js";
import { command } from "./server.js";

export const steerRace = (action) => () => command({ type: "steer_race", action });
export const raceStatus = ({ entrants = 0, running }) => (running ? "They are racing…" : plural(entrants, "entrant"));
export const raceButton = ({ entrants, running, number }) => button(number ? "Race again" : "Race", steerRace("run"), { kind: "go", off: !entrants || running });

export const leaders = (race) => race.leaders && !race.running && table(`Race ${race.number}`, ["Place", "Name", "Coins a round", "Shared"],
  race.leaders.map(({ place, name, coins, shared }) => h("tr", cells(place, h("bdi", name), coins.toFixed(2), `${Math.round(shared * 100)}%`))));

export const racePanel = (race) => section("Strategy race",
  note("Each student builds a way of playing Steal or Share on their phone. Race them, let them revise, and race again."),
  h("p.count", { role: "status" }, raceStatus(race)), row(raceButton(race), button("Close it", steerRace("close"))), leaders(race));
