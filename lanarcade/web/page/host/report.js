// @ts-check
// An event's report, for the host's eyes. It is the same for the event in the room and for one in the records.

/** @import { DrawnReport, QuizReport } from "../wire.js" */
/** @import { Desk } from "./desk.js" */
import { h } from "../dom.js";
import { sentences, t, tn } from "../words.js";
import { isSettling, liveDesk } from "./desk.js";
import { button } from "./parts.js";
import { marksByHand, newPupilsView, pupilsSection } from "./report-pupils.js";
import { newQuestionsView, questionsSection, rulingsOn } from "./report-questions.js";
import { results } from "./results.js";
import { room } from "./server.js";
import { newWhoView, toldApart, whoPanel } from "./who.js";

const newView = (event = "") => ({ event, who: newWhoView(), questions: newQuestionsView(), pupils: newPupilsView() });
let view = newView();

/** @type {(report: QuizReport, desk: Desk) => unknown} */
function inForce({ numbers, questions, pupils }, desk) {
  const all = [
    ...[...questions].sort((one, other) => one.number - other.number)
      .flatMap((one) => rulingsOn(one, desk)
        .map((ruling) => ({ of: t("Question {number}", { number: one.number }), ruling }))),
    ...pupils.flatMap((one) => marksByHand(one, numbers).map((ruling) => ({ of: toldApart(one, pupils), ruling }))),
  ];
  return all.length > 0 && h("details",
    h("summary", tn("{count} correction in force", "{count} corrections in force", all.length)),
    h(".panel", all.map(({ of, ruling: [words, undo] }) => h(".judged", { key: JSON.stringify(undo) },
      h("span", h("b", h("bdi", of), ": "), words),
      button(t("Undo"), () => desk.correct(undo), { label: t("Undo {change}", { change: `${of}: ${words}` }) })))));
}

/** @type {(unread: number) => unknown} */
const damage = (unread) => h("p.notes", { role: "note" }, sentences(
  t("Part of this event's record was damaged: {number} of its entries could not be read.", { number: unread }),
  t("All the rest is here, but a few answers, names or corrections may be missing.")));

/** @type {(pieces: Partial<DrawnReport>, desk: Desk) => unknown} */
export function eventReport({ results: drawn, report, who, unread }, desk) {
  if (view.event !== desk.event) view = newView(desk.event);
  const named = who && who.players.length > 0 && whoPanel(who, desk, view.who);
  const corrections = report && inForce(report, desk);
  return h(".report", { key: desk.event, "aria-busy": isSettling() ? "true" : null },
    unread ? damage(unread) : null,
    (named || corrections) && h("section.folded", named, corrections),
    report ? report.questions.length > 0 &&
      [questionsSection(report.questions, desk, view.questions), pupilsSection(report, desk, view.pupils)] :
      drawn && results(drawn));
}

export function liveReport() {
  const { event, results: drawn, report, who, unread } = room;
  return event && eventReport({ results: drawn, report, who, unread }, liveDesk());
}
