// @ts-check
// Con Artist: a question about a friend, the answers on slips of paper, and who fell for which.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { keptDraft } from "/drafts.js";
import { button, caption, headline, nameTag, panel, portrait, scrolling } from "/look.js";
import { promptControls } from "/prompt.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { listed, plural, t, tc } from "/words.js";

/** @typedef {{text: string, pickers: number[], writers: number[], true: boolean, favourite: boolean}} Answer */

/** @type {Record<string, string>} */
const SOUNDS = { opening: "drumroll", landing: "flip", exposed: "gasp", credits: "coin", notice: "wipe" };

export default class ConArtist extends Scene {
  backdrop = "variety";

  get stage() {
    return this.view.scene;
  }

  title() {
    const { round, rounds } = this.stage;
    return round ? t("Round {round} of {rounds}", { round, rounds }) : t("Con Artist");
  }

  /** @param {{type: string, seat?: number}} event */
  react(event) {
    const { beat, answers } = this.stage;
    if (event.type === "replied" && event.seat === this.seat) play("lock");
    if (event.type === "asked_again" && event.seat === this.seat) play("flip");
    if (event.type === "taken_down") play("wipe");
    if (event.type !== "phase_opened" || this.view.reveal[0] === "waiting") return;
    if (beat === "truth") play(answers[0].pickers.length > 0 ? "applause" : "lose");
    else play(SOUNDS[beat] ?? "go");
  }

  draw() {
    const { stage: { beat, caption: words = "", answers = [] }, view, match: { prompt } } = this;
    if (view.reveal[0] === "waiting") return this.interlude(t("Another table is on the TV. Yours is coming up."));
    if (!beat || beat === "opening" || beat === "notice") return this.interlude(words);
    if (beat === "picking" || beat === "credits") {
      const asking = prompt?.text ?? (beat === "picking" && view.answer !== null ? this.waiting() : words);
      return [this.top(caption(asking)), h(".controls", this.slips(answers))];
    }
    if (answers.length > 0) return [this.top(this.purse()), h(".controls", this.spotlight(answers[0]))];
    if (prompt) return [this.top(this.mascot()), h(".controls", this.asking())];
    const own = typeof view.answer === "string" && h("p.slip", h("bdi", view.answer));
    const task = (this.stage.subject ?? -1) !== this.seat && caption(words); // Nobody is to fake their own answer.
    return [this.top(this.mascot()), h(".controls", own || task, this.writers(), caption(this.waiting()))];
  }

  recap() {
    /** @type {[{title: string, sprite: string}, number[]][]} */
    const earned = this.view.counts;
    const rows = earned.map(([award, counts], place) => {
      const most = Math.max(...counts);
      const names = [...counts.keys()].filter((seat) => counts[seat] === most).map((seat) => this.name(seat));
      return most > 0 && h("li", sprite(award.sprite),
        h("div", h("b", award.title), h("bdi", listed(names, 2)), h("small", this.view.bests[place])));
    });
    return panel("recap.con-honours", t("Honours"), h("ol", scrolling(t("Honours")), rows));
  }

  /** @param {string} words */
  interlude(words) {
    return h(".stage.interlude", sprite("game.con-artist"), headline(words, { role: "status" }), this.purse());
  }

  /** @param {any} below */
  top(below) {
    const { stage: { subject, question }, view, match: { prompt } } = this;
    const about = subject === null
      ? h("bdi", prompt?.text ?? t("Everyone has a question about themselves."))
      : [h("span.whose", nameTag(this.person(subject))), h("bdi", question)];
    return h(".stage", view.awaited.length > 0 && this.timer(true), h("p.poser", { role: "status" }, about), below);
  }

  mascot() {
    const { subject } = this.stage;
    return h(".mascot", subject === null ? sprite("game.con-artist") : portrait(this.person(subject), "smug"));
  }

  purse() {
    const { seat, view: { scores }, stage: { gains = [] } } = this;
    const gain = gains[seat] > 0 && h("b.gain", { key: `${scores[seat]}` }, `+${gains[seat]}`);
    return seat !== null && h("p.purse", plural(scores[seat], "point"), gain);
  }

  waiting() {
    const names = this.view.awaited.map((/** @type {number} */ seat) => this.name(seat));
    return names.length > 0 ? t("Waiting for {names}…", { names: listed(names, 2) }) : "";
  }

  writers() {
    const { answered, awaited } = this.view;
    const seats = [...answered, ...awaited].filter((seat) => seat !== this.stage.subject).sort((a, b) => a - b);
    return h(".faces.small", seats.map((seat) =>
      portrait(this.person(seat), answered.includes(seat) ? "locked" : "thinking")));
  }

  asking() {
    const { prompt, info } = this.match;
    const draft = keptDraft("answer", [info.match, prompt.id], { value: "" });
    return [
      caption(this.stage.subject === null ? this.stage.caption : prompt.text),
      promptControls(prompt, draft, (/** @type {unknown} */ value) => this.reply(value)),
    ];
  }

  /** @param {Answer[]} answers */
  slips(answers) {
    const { prompt } = this.match;
    const size = answers.length > 6 ? "many" : answers.length > 4 && "several";
    return h(".slips", { class: size, ...scrolling(t("The answers")) }, answers.map((answer, place) => {
      const words = h("bdi", answer.text);
      if (prompt) {
        const off = prompt.barred?.includes(place);
        // Translators: Each marks an answer that the player cannot pick: their own truth, or their own fake.
        const own = this.seat === this.stage.subject ? tc("my own answer is the real one", "True") : t("Yours");
        const why = off && answer.text !== t("(wiped)") && h("small", own);
        return button("slip", () => this.reply(place), { off, keys: `${place + 1}` }, words, why);
      }
      const owners = answer.true ? [this.stage.subject] : answer.writers;
      const look = [answer.true && "true", (answer.favourite || place === this.view.answer) && "lit"];
      return h("p.slip", { class: look }, owners.slice(0, 2).map((seat) => portrait(this.person(seat), "smug")), words);
    }));
  }

  /** @param {Answer} answer */
  spotlight(answer) {
    const { beat, subject, caption: words } = this.stage;
    const mood = beat === "landing" ? "thinking" : answer.true ? "happy" : "robbed";
    const owners = answer.true ? [subject] : answer.writers;
    const faces = answer.pickers.map((seat, turn) => h("span", { "--turn": turn }, portrait(this.person(seat), mood)));
    return h(".spotlight", { key: `${beat} ${answer.text}`, class: beat, "--turn": faces.length },
      h(".faces", { class: faces.length > 4 && "small" }, faces),
      h("p.slip", { class: beat !== "landing" && (answer.true ? "true" : "fake") }, h("bdi", answer.text)),
      caption(words),
      h(".faces.owners", owners.slice(0, 3).map((seat) => portrait(this.person(seat), "smug")),
        beat !== "landing" && headline(this.view.note || (answer.true ? t("TRUE!") : t("FAKE!")))));
  }
}
