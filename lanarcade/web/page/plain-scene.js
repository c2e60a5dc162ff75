// Any game on a show's stage, from its boards and prompts.

import { sprite } from "./art.js";
import { h } from "./dom.js";
import { keptDraft } from "./drafts.js";
import { drawings } from "./drawing.js";
import { caption, headline, nameTag, panel, portrait, scrolling } from "./look.js";
import { mirror } from "./mirror.js";
import { padOf } from "./pad.js";
import { promptControls } from "./prompt.js";
import { Scene } from "./scene.js";
import { play } from "./sound.js";
import { t, tn } from "./words.js";

function sign(mood) {
  // Translators: A screen reader says one of these after a player's name.
  const [art, alt] = { locked: ["check", t("has answered")], thinking: ["clock", t("is thinking")], happy: ["crown", t("best")] }[mood] ?? [];
  return art && sprite(art, { alt });
}

export class PlainScene extends Scene {
  backdrop = "quiz";

  title() {
    return this.match.board.only ?? mirror.games.get(this.match.info.game).title;
  }

  react(event) {
    if (event.type === "replied" && event.seat === this.seat) play("lock");
    if (event.type !== "phase_opened") return;
    const cheering = this.match.board.rows?.some((row) => row.mood === "happy" && row.seat === this.seat);
    play(event.asks ? "go" : cheering ? "right" : "flip");
  }

  draw() {
    const { board, prompt, info } = this.match;
    const pad = padOf(this);
    if (pad) return this.easel(pad);
    const draft = prompt && keptDraft("answer", [info.match, prompt.id], { value: "" });
    return [
      h(".stage", this.timer(Boolean(board.status)), headline(board.title, { "aria-live": "polite" }), this.board(""), caption(this.status())),
      prompt && h(".controls", h("p.asked", { dir: "auto", role: "status" }, prompt.text), promptControls(prompt, draft, (value) => this.reply(value))),
    ];
  }

  easel(pad) {
    const { board: { lines = [], drawings: hung }, prompt } = this.match;
    return [
      h(".stage", this.timer(true), pad.sheet()),
      h(".controls.drawing-tools", h(".asked", { dir: "auto", role: "status" }, [prompt.text, ...lines].map((line) => h("p", line))),
        hung && drawings(hung, this), pad.inkButtons(), h(".row.pad-tools", pad.undoButton(), pad.doneButton())),
    ];
  }

  /** A crowd's board is not sent again for each answer, but its tally is. */
  status() {
    const { board, tally } = this.match;
    if (!tally.places) return board.status ?? "";
    if (board.status && tally.expected) return t("{answered} of {expected} have answered.", { answered: tally.answered ?? 0, expected: tally.expected });
    // Translators: The blank is such as "14th of 500".
    return this.placing ? t("You are {placing}.", { placing: this.placing }) : "";
  }

  recap() {
    return this.board(this.match.board.title);
  }

  board(title) {
    const { lines = [], columns = [], rows = [], question, more, drawings: hung } = this.match.board;
    // Drawings need the room, so a table that has only the scores gives way to them.
    const crowdedOut = hung && rows.every(({ seat, cells }) => `${cells}` === `${this.view.scores[seat]}`);
    const body = rows.map(({ seat, cells, mood = "idle" }, index) =>
      h("tr", { key: `${columns} ${seat}`, class: [mood, seat === this.seat && "own"], "--late": rows.length - index },
        h("th", { scope: "row" }, h(".who", portrait(this.person(seat), mood), nameTag(this.person(seat)), sign(mood))),
        cells.map((cell) => h("td", cell))));
    return panel(hung ? "plain-board.wall" : "plain-board", title, h("div", scrolling(t("The board")), lines.map((line) => h("p", { dir: "auto" }, line)),
      question && [h("p", { dir: "auto" }, h("b", question.text)), h("ul.offered", question.choices?.map((words) => h("li", { dir: "auto" }, words)))],
      hung && drawings(hung, this),
      rows.length > 0 && !crowdedOut && h("table", h("tr", h("td", more && tn("and {count} more", "and {count} more", more)), columns.map((column) => h("th", { scope: "col" }, column))), body)));
  }
}
