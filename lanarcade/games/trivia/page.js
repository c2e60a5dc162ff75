// Trivia: a question on the big screen, and the contestants at their desks.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { button, caption, listed, nameTag, ordinal, panel, plural, scrolling } from "/look.js";
import { play } from "/sound.js";
import { Scene } from "/scene.js";

const COLOURS = ["blue", "orange", "purple", "teal", "yellow", "plum"]; // With the letters, as on a projector.
const LETTERS = "ABCDEF";
const DESKS = 4;
const LAST_REVEAL_SECONDS = 2.5;
const LONG_QUESTION = 325; // In characters.
const QUESTION_SIZES = [3, 2.4, 1.8, 1.5, 1.2];

const bulk = (length) => (length > 500 ? "longest" : length > 200 && "long");

/** Measured, because a count of characters says little about other scripts. */
function shrinkToFit(box) {
  for (const size of QUESTION_SIZES) {
    box.style.fontSize = `${size}rem`;
    if (box.scrollHeight <= box.clientHeight) return;
  }
}

export default class Trivia extends Scene {
  backdrop = "quiz";

  title() {
    return `Question ${this.view.question.number}/${this.view.questions}`;
  }

  react(event) {
    if (event.type === "asked") play("go");
    if (event.type === "answered" && event.seat === this.seat) play("lock");
    if (event.type !== "revealed") return;
    play(this.seat === null || event.correct.includes(event.answers[this.seat]) ? "right" : "wrong");
    if (this.match.outcome) this.begin(LAST_REVEAL_SECONDS);
  }

  draw() {
    const { question, reveal } = this.view;
    const longest = Math.max(...question.choices.map((choice) => choice.length));
    const answering = bulk(longest * question.choices.length);
    const crowded = question.text.length > LONG_QUESTION || answering === "longest"; // The words need the room that the desks take.
    return [
      h(".stage", this.timer(!reveal && !this.view.reading),
        h(".question", { role: "group", "aria-live": "polite", drawn: shrinkToFit, ...scrolling("The question") },
          h("small", `For ${plural(question.points, "point")}`, this.placing && h("b.placing", ` · You are ${this.placing}`)), h("p", { dir: "auto" }, question.text)),
        caption(this.status()), !crowded && h(".desks", this.desks())),
      h(".controls.answers", { class: answering }, question.choices.map((words, index) => this.answer(words, index))),
    ];
  }

  recap() {
    return panel("recap", "THE ANSWERS", h("ol", scrolling("The answers"), this.view.recap.map(({ text, answer, first }) =>
      h("li.answered", h("small", text), h(".row", h("b.free", answer), first !== null && nameTag(this.person(first)))))));
  }

  /** The counts come from the tally, because in a crowd the view holds only a few of the players. */
  status() {
    const { reveal, answered, gone, scores } = this.view;
    const { tally } = this.match;
    if (this.view.reading) return "Read it… the answers are coming.";
    if (!reveal) {
      const waited = [...scores.keys()].filter((seat) => !answered.includes(seat) && !gone.includes(seat));
      const { answered: done = 0, expected = 0 } = tally;
      if (this.awaitsMe() || !done || tally.places || waited.length !== expected - done) return `${done} of ${expected} have answered.`;
      return `Waiting for ${listed(waited.map((seat) => this.name(seat)), 2)}…`;
    }
    if (reveal.first !== null) return `${this.name(reveal.first)} was first, for ${plural(reveal.earned[reveal.first], "point")}!`;
    const right = reveal.correct.reduce((sum, choice) => sum + (tally.votes?.[choice] ?? 0), 0);
    return right ? `${right} got it right.` : "Nobody got that one.";
  }

  /** The player and the leaders. */
  desks() {
    const { scores, reveal, answered, streaks } = this.view;
    const ranked = [...scores.keys()].sort((one, other) => (other === this.seat) - (one === this.seat) || scores[other] - scores[one]);
    return ranked.slice(0, DESKS).map((seat) => {
      const right = reveal?.correct.includes(reveal.answers[seat]);
      const mood = reveal ? (right ? "happy" : "robbed") : answered.includes(seat) ? "locked" : "thinking";
      const place = this.match.tally.places?.[seat];
      return this.contestant(seat, mood, place && h("small", ordinal(place)), h("b.purse", scores[seat], reveal?.earned[seat] > 0 && h("small.free", `+${reveal.earned[seat]}`)),
        streaks[seat] > 1 && h("b.streak", sprite("flame", { alt: "right in a row:" }), streaks[seat]));
    });
  }

  answer(words, index) {
    const { reveal, choice } = this.view;
    const right = reveal?.correct.includes(index);
    const wrong = reveal && !right && choice === index;
    const mark = right ? sprite("check", { alt: "right" }) : wrong && sprite("cross", { alt: "wrong" });
    const votes = reveal && this.match.tally.players > 2 && this.match.tally.votes;
    const answer = () => this.reply(index);
    return button(right ? "green.lit.right" : wrong ? "wrong" : COLOURS[index % COLOURS.length], answer,
      { off: !this.awaitsMe(), pressed: choice === index, keys: `${LETTERS[index]} ${index + 1}`, class: this.seat === null && !reveal && "lit" },
      h("span.glass", { "aria-hidden": true }, LETTERS[index]), h("bdi", words), mark,
      votes && h("small.votes", { "aria-hidden": true }, sprite("person", { class: "small" }), votes[index]));
  }
}
