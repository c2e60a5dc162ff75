// The projector's view in a browser, for a server that has no window. It shows nothing that the room may not see.

import { h } from "../dom.js";
import { t } from "../words.js";
import { button } from "./parts.js";
import { party } from "./party.js";
import { countdown, questionCard } from "./question.js";
import { canRace, publicRanking, raceButton, raceStatus, steerRace } from "./race.js";
import { card, chartPicture } from "./results.js";
import { progressOf, sentence, standings, steer, whereWeAre } from "./room.js";
import { attempt, room } from "./server.js";

const KEYS = { "Enter": "next", " ": "next", ArrowRight: "next", PageDown: "next", ArrowLeft: "back", PageUp: "back" };

const SIZES = [1.6, 1.3, 1, 0.85, 0.7, 0.58, 0.48, 0.4, 0.34];
const SMALLEST_UNBROKEN = 0.58;

export function projectorKey(event) {
  const { key, repeat, target, altKey, ctrlKey, metaKey } = event;
  if (!KEYS[key] || altKey || ctrlKey || metaKey) return;
  if (repeat) event.preventDefault(); // A held key would press the button again and again.
  if (repeat || (["Enter", " "].includes(key) && target.closest("button"))) return; // The button acts for itself.
  if (room.race?.open) {
    if (KEYS[key] === "next" && canRace(room.race)) attempt(steerRace("run"))();
  } else if (room.step && (room.step.next || KEYS[key] === "back")) attempt(steer(KEYS[key]))();
}

/** A long question gets smaller letters. Lines of code stay whole while the back row can read them. What still does not fit scrolls. */
function shrinkToFit(frame) {
  const parts = [frame, ...frame.querySelectorAll("code, .scrolls")];
  const fitsAt = (size) => {
    frame.style.fontSize = `${size}em`;
    return frame.scrollHeight <= frame.clientHeight && parts.every((part) => part.scrollWidth <= part.clientWidth);
  };
  frame.style.setProperty("--code-lines", "pre");
  if (SIZES.filter((size) => size >= SMALLEST_UNBROKEN).some(fitsAt)) return;
  frame.style.removeProperty("--code-lines");
  SIZES.filter((size) => size < 1).some(fitsAt);
}

/** A public link is long, so it may break after its name and before its invitation. */
const address = (url) => h("p.address", url.match(/(?:\w+:\/\/)?[^/]+\/?/g).map((part) => h("span", part)));

function invitation() {
  const [first, local] = room.invitations;
  return h(".invitation", first && h("img", { src: first.code, alt: t("A QR code of the address") }),
    h("div", h("p", t("Scan the code, or open in a browser:")), address(first?.url ?? location.host),
      room.public.link && local && h("p", t("On this network: {address}", { address: local.url })), room.step?.step === "names" && h("p", t("Then type your real name."))));
}

function shown({ event, step, results, stage, picture }) {
  if (stage) return questionCard(stage, picture);
  const { charts = [], cards = [] } = results ?? {};
  const slide = step?.slide ?? -1;
  if (charts[slide]) return [h("h2", charts[slide].chart.title), chartPicture(charts[slide])];
  if (cards[slide - charts.length]) return card(cards[slide - charts.length]);
  if (step?.lines) return h("ol", step.lines.map((line) => h("li", line)));
  return (event && standings(event)) || invitation();
}

const racing = (race) => h("main.projector", h("header", h("h1", t("Strategy race"))),
  h(".shown", { drawn: shrinkToFit }, publicRanking(race) || h("div", invitation(), race.rules.map((line) => h("p.rule", line)))),
  h("footer", h("p", { role: "status" }, raceStatus(race)), room.invitations[0] && h("p", t("Join at {address}", { address: room.invitations[0].url })), raceButton(race)));

export function projector() {
  if (room.race?.open) return racing(room.race);
  const { event, step, invitations: [first] } = room;
  const late = event && event.phase !== "over" && step?.step !== "names" && first;
  const isParty = event && !step && !event.lesson && !event.real_names && event.standings.length > 0;
  return h(isParty ? "div.projector" : "main.projector",
    h("header", h("h1", event?.title ?? "LAN Arcade"), event && !(isParty && event.phase === "over") && h("p", step ? whereWeAre(step) : progressOf(event)), countdown(room.countdown)),
    isParty ? party(event) : h(".shown", { drawn: shrinkToFit }, shown(room)),
    h("footer", h("p", { role: "status" }, event?.pause_reason ?? step?.status ?? ""), late && h("p", t("Join at {address}", { address: first.url })),
      step?.next && button(`${sentence(step.next)} ▶`, steer("next"), { kind: "go" })));
}
