// Trivia: a question on the big screen, and the contestants at their desks.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { keptDraft } from "/drafts.js";
import { redraw } from "/frames.js";
import { button, caption, nameTag, panel, portrait, scrolling } from "/look.js";
import { richText } from "/rich-text.js";
import { box, field, form, submitButton } from "/screens/dialogs.js";
import { play } from "/sound.js";
import { Scene } from "/scene.js";
import { openDialog } from "/visit.js";
import { listed, ordinal, t, tc, tn, withParts } from "/words.js";

const COLOURS = ["blue", "orange", "purple", "teal", "yellow", "plum"]; // With the letters, as on a projector.
const LETTERS = "ABCDEF";
const DESKS = 4;
const LAST_REVEAL_SECONDS = 2.5;
const LONG_QUESTION = 325; // In characters.
const SHORT_EXPLANATION = 120;
const QUESTION_SIZES = [3, 2.4, 1.8, 1.5, 1.2];

const LONGEST_REPLY = 200;
const hintFor = (kind) => ({
  several: t("Pick all that are right"), typed: t("Type your answer"), number: t("Type a number"), poll: t("A poll"),
})[kind];
const ruleOf = (question) => ({
  nearest: t("The nearest guess wins."),
  wager: t("Right wins your stake. Wrong loses it."),
  minefield: t("A wrong answer costs you. You may pass."),
  copycat: t("The counts are live. Lead, or copy?"),
  vanishing: t("Wrong answers vanish, and so do points."),
})[question.rule];
const stakeNames = () => [t("NOTHING"), t("A QUARTER"), t("HALF"), t("ALL IN")];
const PASSED = -2;
const STREAK = 3;
const SUSPENSE_SECONDS = 2; // As on the TV, the guesses stand alone for this long.
const MOST_STOPS = 6;
const MOST_FACES = 4;

const wasRight = ({ right = [], correct, answers }, seat) => right[seat] ?? correct.includes(answers[seat]);
const bulk = (length) => (length > 500 ? "longest" : length > 200 && "long");

/** Measured, because a count of characters says little about other scripts. */
function shrinkToFit(frame) {
  for (const size of QUESTION_SIZES) {
    frame.style.fontSize = `${size}rem`;
    if (frame.scrollHeight <= frame.clientHeight && frame.scrollWidth <= frame.clientWidth) return;
  }
}

/** The answer, the player's own guess and the others that are nearest, from low to high. */
function stopsOn({ guesses, solution }, own) {
  const miss = (number) => (number === own || number === solution ? -1 : Math.abs(number - solution));
  const numbers = [...new Set([solution, ...guesses.filter(Boolean)])];
  return numbers.sort((one, other) => miss(one) - miss(other)).slice(0, MOST_STOPS).sort((one, other) => one - other);
}

export default class Trivia extends Scene {
  backdrop = "quiz";

  title() {
    return this.view.wager ? t("The last wager") : t("Question {number}/{total}", { number: this.view.question.number, total: this.view.questions });
  }

  react(event) {
    if (event.type === "asked") play("go");
    if (event.type === "answered" && event.seat === this.seat) play("lock");
    if (event.type === "wager_opened" || event.type === "vanished") play("flip");
    if (event.type !== "revealed") return;
    this.soundDue = this.view.question.kind === "poll" ? "flip" : this.seat === null || wasRight(event, this.seat) ? "right" : "wrong";
    if (event.guesses?.length) this.guessesShownAt = this.begin(SUSPENSE_SECONDS);
    if (this.match.outcome) this.begin(LAST_REVEAL_SECONDS);
  }

  get inSuspense() {
    return this.view.reveal?.guesses?.length > 0 && this.age(this.guessesShownAt) < SUSPENSE_SECONDS;
  }

  /** The reveal, once it may be told. */
  get told() {
    return this.inSuspense ? null : this.view.reveal;
  }

  awaitsMe() {
    return super.awaitsMe() && !this.view.reveal;
  }

  tick() {
    super.tick();
    if (this.soundDue && !this.inSuspense) {
      play(this.soundDue);
      this.soundDue = null;
    }
    const { question, reading } = this.view;
    if (!reading || !this.pictureUrl || this.seat === null || this.seen === question.number) return;
    this.seen = question.number;
    this.move({ type: "seen", question: question.number }, () => {});
  }

  get draft() {
    const { number, id } = this.view.question;
    return keptDraft("answer", [this.match.info.match, number, id], { text: "", ticked: [] });
  }

  get pictureUrl() {
    return this.match.picture?.id === this.view.question.picture && this.match.picture?.url;
  }

  /** Where the right answer is kept for later, the pupil's own stays up for a moment. */
  get lockedIn() {
    return this.view.conduct?.reveals === false && this.view.answered.includes(this.seat);
  }

  get showsLeaders() {
    const { conduct, reveal } = this.view;
    return !conduct || (conduct.leaderboard && Boolean(reveal));
  }

  draw() {
    const { question, conduct, reading, wager } = this.view;
    if (wager?.open) return this.staking();
    const reveal = this.told;
    const longest = Math.max(0, ...question.choices.map((choice) => choice.length));
    const few = conduct && question.choices.length < 5 && longest < 20 && question.text.length < 100 && !question.text.includes("\n");
    const answering = few ? "few" : bulk(longest * question.choices.length);
    // The words need the room that the desks take.
    const crowded = question.text.length > LONG_QUESTION || answering === "longest" || question.choices.length > 4 || question.picture || reveal?.explanation.length > (conduct ? 0 : SHORT_EXPLANATION) || question.text.includes("\n");
    const worth = ["several", "poll"].includes(question.kind) ? hintFor(question.kind) : wager?.stake ? t("You staked {stake}", wager) : !conduct && tn("For {count} point", "For {count} points", question.points);
    const onward = reveal && this.match.prompt && button("green.big", () => this.reply(0), { keys: "Enter" }, this.match.prompt.choices[0]);
    const several = question.kind === "several" && this.awaitsMe();
    const sendTicked = () => this.reply(this.draft.ticked.map((index) => LETTERS[index]).join());
    return [
      h(".stage", conduct?.timed !== false && this.timer(!this.view.reveal && !reading && !this.lockedIn),
        h(".question", { key: question.number, role: "group", "aria-live": "polite", drawn: shrinkToFit, ...scrolling(t("The question")) },
          h("small", { class: several && "hint" }, worth, this.showsLeaders && this.placing && h("b.placing", worth && " · ", t("You are {place}", { place: this.placing }))),
          reveal?.explanation && h("p.why", richText(reveal.explanation)), h("p", richText(question.text)), question.picture && this.picture()),
        caption(this.status()), !crowded && this.showsLeaders && h(".desks", this.desks())),
      h(".controls", question.choices.length ? h(".column.answers", { key: question.number, class: answering }, question.choices.map((words, index) => this.answer(words, index))) : this.typing(),
        several && button("green", sendTicked, { off: !this.draft.ticked.length }, t("LOCK THEM IN")), onward,
        question.rule === "minefield" && this.awaitsMe() && button("dusk", () => this.reply(question.choices.length), { keys: "P" }, tc("give no answer", "Pass").toUpperCase())),
    ];
  }

  staking() {
    const { subject, offered = [], stake } = this.view.wager;
    const tile = (amount, index) => button(COLOURS[index], () => this.reply(index), { keys: `${LETTERS[index]} ${index + 1}` },
      h("span.rich", stakeNames()[index]), h("b.stake", amount));
    const waiting = stake === undefined ? t("Stakes are secret until the answer is out.") : t("You have staked {stake}.", { stake });
    return [
      h(".stage", this.timer(true),
        h(".question", { key: "wager", role: "group", "aria-live": "polite", drawn: shrinkToFit, ...scrolling(t("The last wager")) },
          h("p.subject", subject ? t("The last question's subject: {subject}", { subject }) : t("One question is left.")), h("p", t("How much do you stake?"))),
        caption(this.status()), h(".desks", this.desks())),
      h(".controls", this.awaitsMe() ? h(".column.answers", { key: "stakes" }, offered.map(tile)) : h("p.block.dusk.solution", sprite("lock"), waiting)),
    ];
  }

  /** The faces of these seats, or their number if there are too many. */
  faces(seats) {
    if (seats.length > MOST_FACES) return h("small.votes", sprite("person", { class: "small" }), seats.length);
    return h("span.pickers", { role: "img", "aria-label": listed(seats.map((seat) => this.name(seat)), MOST_FACES) },
      seats.map((seat) => portrait(this.person(seat), this.mood(seat))));
  }

  numberLine() {
    const { reveal, typed } = this.view;
    return h("ol.number-line", { "aria-label": t("The guesses") }, stopsOn(reveal, typed).map((number) => {
      const seats = [...reveal.guesses.keys()].filter((seat) => reveal.guesses[seat] === number);
      const truth = this.told && number === reveal.solution;
      return (truth || seats.length > 0) && h("li", { key: number, class: [truth && "truth", number === typed && "own"] },
        h("b", number), truth && sprite("check", { alt: t("The answer") }), seats.length > 0 && this.faces(seats));
    }));
  }

  picture() {
    const src = this.pictureUrl;
    if (!src) return h("small", t("The picture is on its way…"));
    const enlarge = () => openDialog(() => box(t("THE PICTURE"), h("img.enlarged", { src, alt: t("The question's picture") })), () => this.pictureUrl === src);
    return h("button.picture", { onclick: enlarge, "aria-label": t("Enlarge the picture") }, h("img", { src, alt: t("The question's picture"), onload: redraw }));
  }

  typing() {
    const { question, reveal, typed } = this.view;
    if (reveal?.guesses?.length) return this.numberLine();
    if (reveal) return h("p.block.green.solution", sprite("check", { alt: t("The answer") }), h("bdi", reveal.solution));
    if (!this.awaitsMe()) return h("p.block.dusk.solution", typed && sprite("lock"), h("bdi", typed || hintFor(question.kind)));
    // A phone's keypad for decimals has no minus and no slash, which only an estimate can do without.
    const inputmode = question.rule === "nearest" ? "decimal" : "text";
    return form("row", () => this.reply(this.draft.text), field(hintFor(question.kind), this.draft, "text", { maxlength: LONGEST_REPLY, dir: "auto", autocapitalize: "off", inputmode }),
      submitButton("green", t("LOCK IT IN")));
  }

  /** In a class it names nobody. */
  ownResult() {
    const { question, reveal, typed } = this.view;
    const { answered = 0 } = this.match.tally;
    if (question.kind === "poll") return tn("{count} voted.", "{count} voted.", answered);
    if (this.seat === null) return tn("{count} of {all} got it right.", "{count} of {all} got it right.", reveal.rights, { all: answered });
    if (reveal.answers[this.seat] === null) return t("You did not answer.");
    if (wasRight(reveal, this.seat)) return t("Right!");
    return question.choices.length ? t("Not this time.") : withParts(t("Not this time. You said {answer}."), { answer: h("bdi", typed) });
  }

  recap() {
    return panel("recap", t("The answers").toUpperCase(), h("ol", scrolling(t("The answers")), this.view.recap.map(({ text, answer, first }) =>
      h("li.answered", h("small", text), h(".row", h("b.free", answer), first !== null && nameTag(this.person(first)))))));
  }

  /** The counts come from the tally, because in a crowd the view holds only a few of the players. */
  status() {
    const { reveal, answered, gone, scores } = this.view;
    const { tally } = this.match;
    const { conduct, question, reading } = this.view;
    const rule = ruleOf(question);
    const staking = this.view.wager?.open;
    if (this.inSuspense) return t("And the answer is…");
    const most = this.awaitsMe() && this.view.wager?.offered?.at(-1);
    if (most && most > scores[this.seat]) return t("You are lent points, so you can stake up to {most}.", { most });
    if (rule && (this.awaitsMe() || (reading && !staking))) return rule;
    if (reading && !staking) return question.picture ? t("Get ready…") : t("Read it… the answers are coming.");
    if (reveal && (conduct || question.kind === "poll")) return this.ownResult();
    if (this.lockedIn) return t("Locked in.");
    if (conduct?.reveals === false) return t("The answers come at the end.");
    if (conduct?.pace === "self") return "";
    if (!reveal) {
      const waited = [...scores.keys()].filter((seat) => !answered.includes(seat) && !gone.includes(seat));
      const { answered: done = 0, expected = 0 } = tally;
      if (conduct || this.awaitsMe() || !done || tally.places || waited.length !== expected - done) {
        return staking ? t("{done} of {all} have staked.", { done, all: expected }) : t("{answered} of {expected} have answered.", { answered: done, expected });
      }
      return t("Waiting for {names}…", { names: listed(waited.map((seat) => this.name(seat)), 2) });
    }
    const stake = reveal.stakes?.[this.seat];
    if (stake) return wasRight(reveal, this.seat) ? t("You staked {stake}, and won!", { stake }) : t("You staked {stake}, and lost.", { stake });
    if (reveal.bonus && this.view.streaks[this.seat] >= STREAK) return t("{streak} in a row earns you a bonus of {bonus}!", { streak: this.view.streaks[this.seat], bonus: reveal.bonus });
    if (reveal.guesses?.[reveal.first]) return t("{name} was nearest, with {guess}!", { name: this.name(reveal.first), guess: reveal.guesses[reveal.first] });
    if (reveal.first !== null) return tn("{name} was first, for {count} point!", "{name} was first, for {count} points!", reveal.earned[reveal.first], { name: this.name(reveal.first) });
    return reveal.rights ? tn("{count} got it right.", "{count} got it right.", reveal.rights) : t("Nobody got that one.");
  }

  mood(seat) {
    const reveal = this.told;
    if (!reveal) return this.view.answered.includes(seat) ? "locked" : "thinking";
    return wasRight(reveal, seat) ? "happy" : reveal.answers[seat] === PASSED ? "idle" : "robbed";
  }

  /** The player and the leaders. */
  desks() {
    const { reveal, streaks } = this.view;
    const scores = this.view.scores.map((score, seat) => score - (this.inSuspense ? reveal.earned[seat] : 0));
    const ranked = [...scores.keys()].sort((one, other) => (other === this.seat) - (one === this.seat) || scores[other] - scores[one]);
    return ranked.slice(0, DESKS).map((seat) => {
      const earned = this.told?.earned[seat] ?? 0;
      const place = this.match.tally.places?.[seat];
      return this.contestant(seat, this.mood(seat), place && h("small", ordinal(place)),
        h("b.purse", scores[seat], earned !== 0 && h(earned > 0 ? "small.free" : "small.lost", earned > 0 ? `+${earned}` : earned)),
        streaks[seat] > 1 && !this.inSuspense && h("b.streak", sprite("flame", { alt: t("right in a row:") }), streaks[seat]));
    });
  }

  answer(words, index) {
    const { question, reveal, choice, typed, conduct, vanished = [] } = this.view;
    const gone = vanished.includes(index) && !reveal;
    const { ticked } = this.draft;
    const several = question.kind === "several";
    const mine = several ? (this.awaitsMe() ? ticked.includes(index) : typed.includes(LETTERS[index])) : choice === index;
    const right = reveal?.correct.includes(index);
    const wrong = reveal && !right && mine && question.kind !== "poll";
    const mark = right ? sprite("check", { alt: tc("correct", "right") }) : wrong ? sprite("cross", { alt: t("wrong") }) : mine && this.lockedIn ? sprite("lock", { alt: t("locked in") })
      : several && !reveal && h("span.glass.tick", mine && sprite("check"));
    const { tally } = this.match;
    // In a class, a crowd or a poll, only counts are shown.
    const named = reveal && !conduct && !tally.places && question.kind === "choice";
    const pickers = named ? [...reveal.answers.keys()].filter((seat) => reveal.answers[seat] === index) : [];
    const votes = !named && (tally.players > 2 || !reveal) && tally.votes;
    const toggled = (all) => (all.includes(index) ? all.filter((other) => other !== index) : [...all, index]);
    const answer = () => (several ? (this.draft.ticked = toggled(this.draft.ticked)) : this.reply(index));
    return button(right ? "green.lit.right" : wrong ? "wrong" : COLOURS[index % COLOURS.length], answer,
      { off: !this.awaitsMe() || gone, label: gone ? t("Vanished") : undefined, pressed: `${mine}`, keys: `${LETTERS[index]} ${index + 1}`, class: ((this.seat === null && !reveal) || (mine && this.lockedIn)) && "lit" },
      h("span.glass", { "aria-hidden": true }, LETTERS[index]), gone ? h("span.rich", sprite("cross")) : richText(words), pickers.length > 0 && this.faces(pickers), mark,
      votes && h("small.votes", { "aria-hidden": true }, sprite("person", { class: "small" }), votes[index]));
  }
}
