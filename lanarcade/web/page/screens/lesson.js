// A lesson between matches: instructions, a check of understanding, and at last the student's own recap.

import { sprite } from "../art.js";
import { h } from "../dom.js";
import { role } from "../identity.js";
import { button, caption, face, gameArt, headline, panel, scrolling } from "../look.js";
import { mirror } from "../mirror.js";
import { play } from "../sound.js";
import { redraw } from "../frames.js";
import { send, visit } from "../visit.js";
import { askToSitOut, stopFollowing } from "./event.js";
import { askRealName } from "./real-name.js";
import { recap } from "./recap.js";
import { backButton, room } from "./room.js";
import { language, plural, t, withLabel } from "../words.js";

const waits = () => ({
  names: [t("YOU ARE IN"), t("The host will begin soon.")],
  // Translators: Look up from your phone.
  results: [t("LOOK UP!"), t("The results are on the big screen.")],
  playing: [t("WELL DONE"), t("Wait here for the others.")],
  debrief: [t("THAT'S ALL"), t("The results are on the big screen.")],
});
const LONGEST_TITLE = 20; // That fits between the header's buttons.
const tried = { key: null, wrong: new Set(), hint: "", language: "", passed: false };

function check({ event, part, check: asked, passed = false }) {
  if (tried.key !== `${event} ${part}`) Object.assign(tried, { key: `${event} ${part}`, wrong: new Set(), hint: "", passed });
  if (passed && !tried.passed) play("right");
  tried.passed = passed;
  if (!asked) return h("p.is-ready", { role: "status" }, passed ? t("✓ RIGHT. WAIT FOR THE HOST.") : t("WAIT FOR THE HOST"));
  const answer = (choice) => send({ type: "answer_check", part, choice }, ({ code, reason }) => {
    if (code === "not_right") tried.wrong.add(choice);
    Object.assign(tried, { hint: reason, language: language() });
    play("error");
    redraw();
  });
  return h(".column.check", h("p.asked", asked.text), tried.hint && tried.language === language() && h("p.caption.busy", { role: "alert" }, tried.hint),
    h(".row", asked.choices.map((words, choice) => button("blue.big", () => answer(choice), { off: tried.wrong.has(choice), keys: `${choice + 1}` }, words))));
}

const instructions = ({ parts, part, game, lines }) =>
  panel("instructions", [h("span", { dir: "auto" }, withLabel(`${part + 1}/${parts.length}`, parts[part].toUpperCase())), gameArt("badge", game)],
    h("ol", scrolling(t("Instructions")), lines.map((line) => h("li", line))));

function waiting(lesson, standing) {
  const seatless = lesson.game === "trivia" && lesson.step === "playing" && !lesson.marked;
  const [title, words] = standing?.unnamed ? [t("WHO ARE YOU?"), t("The host needs your real name.")] : seatless ? [t("PLEASE WAIT")] : waits()[lesson.step];
  const who = lesson.strategy ? face(`bot-${lesson.strategy}`, "happy", { tint: "cyan", class: "portrait happy" })
    : face(standing?.person.avatar ?? visit.profile.avatar, "happy", { tint: "red", class: "portrait happy" });
  const coins = standing && lesson.step !== "names" && lesson.game !== "trivia" && !standing.unnamed && h("b.purse", sprite("coin.0"), plural(standing.points, mirror.event.unit));
  return h(".column.waiting", headline(title, { role: "status" }), who, coins, !lesson.strategy && words && caption(words));
}

export function lessonScreen() {
  const { event, lesson, standing } = mirror;
  const over = event.phase === "over";
  const back = standing && !over && !role().sitsOut ? backButton(t("SIT OUT"), askToSitOut) : backButton(t("LOBBY"), stopFollowing);
  const frame = { backdrop: "rays", layout: "lesson", title: event.title.length > LONGEST_TITLE ? (lesson.game === "trivia" ? t("Class quiz") : t("Lesson")) : event.title, back, paused: event.paused };
  if (standing?.unnamed && !over) return room(frame, waiting(lesson, standing), button("green.big", askRealName, {}, t("TYPE MY NAME")));
  if (lesson.step === "instructions") return room(frame, instructions(lesson), standing && check(lesson));
  if (lesson.step === "playing" && lesson.game !== "trivia") return room(frame, instructions(lesson), caption(event.pause_reason ?? t("Waiting for the others. Stay here.")));
  return room(frame, waiting(lesson, standing), (over || lesson.game === "trivia") && lesson.lines && recap(lesson));
}
