// The show around a party's games: each one's how-to, and the awards.

import { hasSprite, picture, sprite } from "../art.js";
import { h } from "../dom.js";
import { headline, nameTag, panel, portrait, scrolling } from "../look.js";
import { play } from "../sound.js";
import { listed, t, withLabel } from "../words.js";

const PICTURE_DOTS = 48;

function pictures(names) {
  return names.filter(hasSprite).map((name) => {
    const { width, height } = picture(name);
    return sprite(name, { tint: "orange", "--scale": Math.min(PICTURE_DOTS / Math.max(width, height), 3) });
  });
}

/** Which part of the show an event is at. Each has a layout of the same name. */
export function beatOf(event) {
  if (event.awarding) return "awarding";
  if (event.phase === "over") return "results";
  return event.offer?.shown ? "picking" : event.how_to ? "explaining" : "event";
}

export function progressOf({ stage, games, minutes_left: minutes }) {
  if (!minutes) return t("Stage {stage} of {stages}", { stage: stage + 1, stages: games.length });
  return stage + 1 === games.length ? t("The last game") : t("{minutes} min to go", { minutes });
}

/** Each step stays once it has come, so that a slow reader misses nothing. A twist's is there from the start. */
export function howTo({ stage, steps, twist }) {
  const ordered = twist ? [steps.at(-1), ...steps.slice(0, -1)] : steps;
  return h("ol.steps", { key: stage, ...scrolling(t("How to play")) }, ordered.map(({ caption, before, after = [] }, index) =>
    h("li", { "--step": index, class: twist && index === 0 && "twist" }, twist && index === 0 && h("b", t("TWIST: {twist}", { twist: twist.toUpperCase() })),
      h(".row", pictures(before), after.length > 0 && h(".row.after", h("b", "▶"), pictures(after))), h("p", caption))));
}

let announced = "";

/** The one that is being given. It is named before its winners are. */
export function award({ title, sprite: art, winners, feat }) {
  if (announced !== title) play("drumroll");
  announced = title;
  return h(".award", { key: title, role: "status" }, headline(title.toUpperCase()), h(".glass", sprite(hasSprite(art) ? art : "crown")),
    h(".winners", winners.map((person) => h(".winner", portrait(person, "smug"), nameTag(person))), h("p.caption", feat)));
}

export const awards = (prizes) =>
  panel("recap.awards", t("AWARDS"), h("ul", scrolling(t("Awards")), prizes.map(({ title, sprite: art, winners, feat }) =>
    h("li", h(".glass", sprite(hasSprite(art) ? art : "crown")),
      h(".about", h("b", title.toUpperCase()), h("small", withLabel(listed(winners.map((one) => one.name)), feat))), portrait(winners[0], "smug")))));
