// The room: the event that is under way and its controls, how to join, and the door.

import { sprite, TINTS } from "../art.js";
import { h } from "../dom.js";
import { home } from "../loader.js";
import { quickStarts } from "./lessons.js";
import { language, t, tc, tn, units } from "../words.js";
import { whoIsBack } from "./nights.js";
import { button, cells, checkbox, form, note, row, section, submit, sure, table, textField } from "./parts.js";
import { countdown, questionCard } from "./question.js";
import { racePanel } from "./race.js";
import { liveReport } from "./report.js";
import { card, files } from "./results.js";
import { command, room, tell } from "./server.js";

const draft = { password: "", number: "" };

export const steer = (action) => () => command({ type: "steer", action, at: room.step?.moment });
/** A label that the window shows in capitals. Other languages keep them, since some need a capital inside a sentence. */
export const sentence = (shout) => (language() === "en" ? shout[0] + shout.slice(1).toLowerCase() : shout);

export function whereWeAre({ step, parts, part, progress, game }) {
  if (game === "trivia" && step === "playing") return progress ?? t("Each pupil at their own pace");
  const which = t("Part {part} of {parts}: {label}", { part: part + 1, parts: parts.length, label: parts[part] });
  // Translators: Where a lesson has got to, as in "Part 1 of 3: Strangers. Results".
  const at = (stage) => t("{part}. {stage}", { part: which, stage });
  const words = { names: t("Students are joining"), instructions: at(t("Instructions")), results: at(t("Results")), debrief: t("The debrief"), podium: t("The podium") };
  return words[step] ?? (progress ? at(progress) : which);
}

/** An alias is in each reader's own language, so its face is how a student finds it on the projector. */
const withFace = ({ avatar, name, colour = 0 }) => [sprite(`${avatar}.idle`, { tint: TINTS[colour % TINTS.length] }), name];

/** The page may be on a projector, so it names a party's winners no sooner than the podium does. */
export const standings = ({ standings: rows, unit, unrevealed = 0 }) => rows.length > 0 &&
  table(t("Standings"), [tc("in a ranking", "Place"), t("Name"), units(unit)], rows.map(({ place, person, points }) =>
    h("tr", place > unrevealed ? cells(place, withFace(person), points) : cells("?", "???", "?"))));

function controls(event, step) {
  const over = event.phase === "over";
  const onward = step ? button(step.next ? `${sentence(step.next)} ▶` : t("Next ▶"), steer("next"), { kind: "go large", off: !step.next })
    : !over && button(t("Start now"), steer("skip"), { kind: "go large", off: event.phase === "playing" });
  if (over) return step && row(button(t("◀ Previous"), steer("back"), { kind: "large", off: step.slide === 0 }), onward);
  return [
    row(onward, button(event.paused ? t("Resume") : t("Pause"), steer(event.paused ? "resume" : "pause"), { kind: "large" })),
    row(!room.report && button(t("Close the round"), sure(t("Close the round at every table, without those who have not moved?"), steer("hurry")), { off: event.phase !== "playing" }),
      button(room.report && !room.stage ? tc("verb on a button", "Finish") : t("Finish early"), sure(t("Finish now? Everyone stops where they are. What they have done so far counts."), steer("finish")), { kind: "danger" }),
      checkbox(t("Latecomers may join"), event.latecomers, (on) => steer(on ? "admit" : "bar")())),
  ];
}

function onShow({ slide = null }) {
  const { charts = [], cards = [] } = room.results ?? {};
  return slide !== null && (slide < charts.length ? note(t("On the projector: {title}.", { title: charts[slide].chart.title })) : cards[slide - charts.length] && card(cards[slide - charts.length]));
}

/** How far a party has got, and what it is playing. */
export function progressOf(event) {
  if (event.phase === "over") return t("It is over");
  if (event.offer && !event.offer.picked) return t("{name} is picking the next game", { name: event.offer.picker.name });
  const progress = event.minutes_left
    ? tn("Game {number}, with about {count} minute to go", "Game {number}, with about {count} minutes to go", event.minutes_left, { number: event.stage + 1 })
    : t("Stage {stage} of {stages}", { stage: event.stage + 1, stages: event.games.length });
  return [room.titles[event.offer?.picked ?? event.games[event.stage]], progress].filter(Boolean).join(" · ");
}

function liveEvent({ event, step }) {
  const over = event.phase === "over";
  return section(event.title,
    h("p.where", { role: "status" }, step ? whereWeAre(step) : progressOf(event)), h("p.count", event.pause_reason ?? step?.status ?? (event.playing ? tn("{count} still playing", "{count} still playing", event.playing) : "")),
    controls(event, step), step && onShow(step),
    countdown(room.countdown), room.stage && questionCard(room.stage, room.picture),
    step?.step === "instructions" && h("ol", step.lines.map((line) => h("li", line))),
    standings(event), over && event.matches > 0 && room.head && [h("h3", t("Take it home")), files(room.head)]);
}

function joining() {
  const [first, ...others] = room.invitations;
  const here = room.attendees.filter(({ status }) => !["absent", "away", "watching"].includes(status)).length;
  const absent = room.attendees.filter(({ status }) => status === "absent").length;
  const change = async () => {
    if (!window.confirm(t("Change the invitation? The old link and its QR code will stop working. Those who are in will stay in."))) return;
    await command({ type: "change_invitation" });
    tell(t("The invitation has changed. Give newcomers the new link."));
  };
  return section(t("Joining"),
    h(".invitation", first && h("img", { src: first.code, alt: t("A QR code of the address") }),
      h("div", h("p.address", first?.url ?? t("Only this computer can join.")), others.map(({ url }) => note(room.public.link ? t("On this network: {address}", { address: url }) : t("Or {address}", { address: url }))),
        h("p", h("a", { href: "#people" }, room.listed ? t("{here} here, {absent} absent", { here, absent }) : t("{here} here", { here }))),
        room.public.link && button(t("Change the invitation"), change),
        button(t("Open the projector view"), () => window.open("#projector")))));
}

function door() {
  const { house } = room;
  const setPassword = async () => {
    await command({ type: "set_password", password: draft.password });
    tell(draft.password ? t("Newcomers now need the password.") : t("There is no password now."));
    draft.password = "";
  };
  const letIn = async () => {
    await command({ type: "allow_page", number: draft.number });
    tell(t("That device is signed in."));
    draft.number = "";
  };
  const address = (room.invitations[0]?.url ?? home.href).replace(/#.*|$/, "host");
  return [
    section(t("Use your phone too"), note(room.public.link
      ? t("On your phone, open {address} and give it the invitation. It shows a number. Type that here.", { address })
      : t("On your phone, open {address}. It shows a number. Type that here.", { address })),
      form(letIn, row(textField(t("The number on your phone"), draft, "number", { inputmode: "numeric", required: "" }), submit(t("Let it in"))))),
    section(t("The door"),
      row(checkbox(t("Lock newcomers out"), house.locked, (locked) => command({ type: "lock_door", locked })),
        checkbox(t("Mute the chat"), house.muted, (muted) => command({ type: "mute", muted })),
        house.bans > 0 && button(tn("Lift {count} ban", "Lift {count} bans", house.bans), () => command({ type: "pardon" }))),
      form(setPassword, row(textField(house.password ? t("New password (empty for none)") : t("Password for newcomers"), draft, "password"), submit(t("Set it"))))),
  ];
}

const tables = () => room.tables.length > 0 && section(t("Other tables"), table(t("Tables"), [t("Game"), t("Players"), t("Action")], room.tables.map((one) =>
  h("tr", { key: one.table }, cells(room.titles[one.game], one.names.join(", "), button(one.running ? t("Close the round") : t("Start now"), () => command({ type: "nudge", table: one.table })))))));

const onScreens = () => room.on_show.length > 0 && section(t("On the screens now"), note(t("One press wipes it from every screen, and from the records.")),
  room.on_show.map(({ table: number, title, exhibits }) => h("div", { key: number }, h("h3", t("{game}, table {number}", { game: title, number })),
    row(exhibits.map(({ key, label }) => button(t("Wipe: {what}", { what: label }), () => command({ type: "wipe", table: number, key }), { key, kind: "danger" }))))));

export function roomTab() {
  const running = room.event && room.event.phase !== "over";
  return h(".columns",
    h("div", onScreens(), room.race?.open && racePanel(room.race), room.event && liveEvent(room), liveReport(), !running && quickStarts()),
    h("div", whoIsBack(), joining(), door(), tables()));
}
