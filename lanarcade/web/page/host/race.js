// The strategy race, for the host and the projector.

import { h } from "../dom.js";
import { button, cells, note, plural, row, section, table } from "./parts.js";
import { command } from "./server.js";

export const steerRace = (action) => () => command({ type: "steer_race", action });
export const raceStatus = ({ entrants = 0 }) => plural(entrants, "entrant");
export const raceButton = ({ entrants, running, number }) => button(number ? "Race again" : "Race", steerRace("run"), { kind: "go", off: !entrants || running });

/** The bars grow from the last place up. */
export function leaders({ leaders: places, running, number, winner }) {
  if (running) return h("p.racing", "They are racing…");
  const bar = (coins, index) => h(".lane", { "--share": coins / (places[0].coins || 1), "--wait": places.length - index }, coins.toFixed(2));
  return places && h(".race", { key: number }, table(`Race ${number}`, ["Place", "Name", "Coins a round", "Shared"],
    places.map(({ place, name, coins, shared }, index) => h("tr", cells(place, h("bdi", name), bar(coins, index), `${Math.round(shared * 100)}%`)))),
  h("p", h("b", "The winner's way: "), winner));
}

export const racePanel = (race) => section("Strategy race",
  note("Each student builds a way of playing Steal or Share on their phone. Race them, let them revise, and race again."),
  h("p.count", { role: "status" }, raceStatus(race)), row(raceButton(race), button("Close it", steerRace("close"))), leaders(race));
