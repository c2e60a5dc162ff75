// Rock Paper Scissors: two hands that pump, and the queue looking on.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { after, isCalm } from "/frames.js";
import { button, caption, colourOf, headline, name, nameTag, panel, portrait, range, scrolling } from "/look.js";
import { play } from "/sound.js";
import { Scene } from "/scene.js";
import { listed, ordinal, sentences, t, tc, tn } from "/words.js";

const HANDS = ["rock", "paper", "scissors"];
const COLOURS = ["orange", "blue", "purple"];
const BEAT = 0.32; // Seconds for one pump.
const SHOOT = 3 * BEAT;
const SHOW_SECONDS = 2.6;

const label = (hand) => ({ rock: t("ROCK"), paper: t("PAPER"), scissors: t("SCISSORS") })[hand];
const victory = (hand) => ({ rock: t("Rock blunts scissors."), paper: t("Paper wraps rock."), scissors: t("Scissors cut paper.") })[hand];

export default class Rps extends Scene {
  backdrop = "ring";

  title() {
    return this.view.wins ? t("First to {wins}", { wins: this.view.wins }) : t("Endless duels");
  }

  react(event) {
    if (event.type === "thrown") play("lock");
    if (event.type === "bout_opened" && event.new_duel && event.seats.includes(this.seat)) play("go");
    if (event.type !== "shown") return;
    this.shownAt = this.begin(SHOW_SECONDS);
    const sounds = [...(isCalm() ? [] : ["pump", "pump", "pump"]), event.winner === null ? "both_steal" : this.lost(event) ? "lose" : "right"];
    sounds.forEach((sound, beat) => after(beat * BEAT, () => play(sound)));
  }

  draw() {
    const { view } = this;
    const told = this.age(this.shownAt) >= SHOOT ? view.shown : null;
    const corners = this.seat === view.duellists[1] ? [1, 0] : [0, 1];
    return [
      h(".stage", this.timer(!view.shown), headline(this.call(told), { class: told && this.lost(told) && "lost" }), caption(this.status(told)),
        h(".fists", { class: view.shown && !told && "pumping" }, corners.map((corner) => this.fist(corner, told))),
        h(".duel", corners.map((corner) => this.duellist(corner, told)))),
      h(".controls", this.queue(), this.seat !== null && h(".row.choices", HANDS.map((hand, index) =>
        button(`${COLOURS[index]}.choice`, () => this.reply(index),
          { off: !this.awaitsMe(), pressed: view.hand === hand, keys: `${index + 1} ${hand[0]}` },
          sprite(`hand.${hand}`, { tint: "night" }), label(hand))))),
    ];
  }

  recap() {
    const streaks = this.view.best_streaks;
    const seats = [...streaks.keys()].sort((one, other) => streaks[other] - streaks[one]);
    return panel("recap", t("LONGEST WINNING STREAKS"), h("ol", scrolling(t("LONGEST WINNING STREAKS")), seats.map((seat) =>
      h("li", portrait(this.person(seat), streaks[seat] ? "smug" : "idle"), nameTag(this.person(seat)),
        range(Math.min(streaks[seat], 5)).map(() => sprite("flame")), h("b.points", streaks[seat])))));
  }

  lost({ seats, winner }) {
    return seats.includes(this.seat) && winner !== null && winner !== this.seat;
  }

  call(told) {
    if (!this.view.shown) return this.awaitsMe() ? t("YOUR THROW!") : t("VS");
    if (!told) return `${label(HANDS[Math.floor(this.age(this.shownAt) / BEAT) % 3])}…`;
    if (told.winner === null) return tc("result", "DRAW!");
    // Translators: The last word of the chant, as both hands are shown.
    return told.winner === this.seat ? t("YOU GOT IT!") : this.lost(told) ? t("BEATEN!") : t("SHOOT!");
  }

  status(told) {
    const { shown, queue, duellists, thrown } = this.view;
    if (told) {
      if (told.winner === null) return t("Throw again.");
      const side = told.seats.indexOf(told.winner);
      return sentences(victory(told.hands[side]), t("{name} wins!", { name: this.name(told.winner) }));
    }
    if (shown || this.match.outcome) return "";
    const place = queue.indexOf(this.seat);
    if (place >= 0) return place ? t("You are {place} in the queue.", { place: ordinal(place + 1) }) : t("You are next!");
    if (this.awaitsMe()) return t("Rock, paper or scissors?");
    return t("Waiting for {names}…", { names: listed(duellists.filter((seat) => !thrown.includes(seat)).map((seat) => this.name(seat))) });
  }

  fist(corner, told) {
    const seat = this.view.duellists[corner];
    const pose = told?.winner === seat ? "lunging" : !this.view.shown && !this.view.thrown.includes(seat) && "resting";
    return h("span", sprite(`hand.${told?.hands[corner] ?? "rock"}`, { tint: colourOf(this.person(seat)), class: pose }));
  }

  duellist(corner, told) {
    const { view } = this;
    const seat = view.duellists[corner];
    let mood = view.thrown.includes(seat) ? "locked" : "thinking";
    if (told) mood = told.winner === null ? "idle" : told.winner === seat ? "smug" : "robbed";
    // The view has the result already; the hands must be first to tell it.
    const early = !told && view.shown?.winner === seat ? 1 : 0;
    const duel = view.shown?.duel_over ? early : 0;
    const streak = view.streaks[seat] - duel;
    const lamps = range(view.best_of > 1 ? Math.ceil(view.best_of / 2) : 0).map((lamp) =>
      h("i.lamp", { class: lamp < view.duel_score[corner] - early ? "yellow" : "plum" }));
    return this.contestant(seat, mood,
      h("span.tag", h("b", tn("{count} won", "{count} won", view.scores[seat] - duel)), streak > 1 && [sprite("flame", { alt: t("streak") }), streak], lamps));
  }

  queue() {
    const { queue } = this.view;
    return panel("queue", t("QUEUE ({number})", { number: queue.length }), queue.length
      ? h("ol.crowd", scrolling(t("The queue")), queue.map((seat) => h("li", { key: seat }, portrait(this.person(seat)), name(this.person(seat)))))
      : h("p.empty", t("Nobody is waiting.")));
  }
}
