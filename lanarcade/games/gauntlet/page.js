// The Gauntlet: a mask across the table, and then a line-up of suspects.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { button, caption, face, headline, panel, portrait, range, scrolling } from "/look.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { lasting } from "/storage.js";
import { date, plural, sentences, t } from "/words.js";
import { CARDS, hand, icon, standoff } from "../cards/cards.js";

const BEST = "best.gauntlet";
const SOUNDS = { meeting: "go", ended: "drumroll" };
const MOODS = { "SHARE SHARE": "happy", "STEAL SHARE": "smug" };

const isNamed = ({ suspect, guess }) => suspect !== null && suspect === guess;

function coins([bothShare, bothSteal, thief, victim], mine, theirs) {
  if (mine === "SHARE") return theirs === "SHARE" ? bothShare : victim;
  return theirs === "SHARE" ? thief : bothSteal;
}

export default class Gauntlet extends Scene {
  backdrop = "dungeon";
  accused = null;

  get bout() {
    return this.view.bouts.at(-1);
  }

  title() {
    return t("Mask {number} of {masks}", { number: this.view.bouts.length, masks: this.view.masks });
  }

  happen(update) {
    super.happen(update);
    const { rating } = this.view;
    if (rating && this.seat !== null && rating.percent > (lasting.get(BEST) ?? 0)) lasting.set(BEST, rating.percent);
  }

  react(event) {
    const { view: { beat }, bout } = this;
    if (event.type !== "phase_opened") return;
    this.accused = null;
    if (beat === "choosing" || beat === "naming") return;
    if (beat === "scored") play(bout.theirs.at(-1) === "STEAL" ? "lose" : bout.mine.at(-1).toLowerCase());
    else play(SOUNDS[beat] ?? (isNamed(bout) ? "right" : "wrong"));
  }

  draw() {
    const { view, bout } = this;
    const history = h(".history", [[t("You"), bout.mine], [t("Mask"), bout.theirs]].map(([who, cards]) =>
      h(".record", h("small", who), cards.map((card) => icon(card)))));
    const words = headline(view.caption, { role: "status" });
    if (view.beat === "naming") return [h(".stage.naming", words, history, this.accuseButton()), h(".controls.naming", this.lineUp())];
    return [
      h(".stage", words, history, standoff(this.contenders(), null)),
      h(".controls", view.beat === "ended" ? headline(t("WHO WAS IT?")) : bout.suspect === null ? this.cards() : this.unmasked()),
    ];
  }

  recap() {
    const { bouts, day, rating } = this.view;
    const best = this.seat !== null && lasting.get(BEST);
    const stars = range(3).map((star) => sprite("star", { class: star >= (rating?.stars ?? 0) && "gone" }));
    // With a time, it is read in the phone's own zone, and so stays the same day.
    const title = day ? t("THE RUN OF {day}", { day: date(Date.parse(`${day}T12:00`) / 1000) }) : t("YOUR RUN");
    return panel("recap", title, h("ol", scrolling(t("YOUR RUN")),
      h("li", stars, best && h("b.points", t("Your best: {number}%", { number: best }))),
      bouts.map((bout) => h("li", portrait(this.opponent(bout)), this.opponent(bout).name, sprite(isNamed(bout) ? "check" : "cross"),
        h("b.points", bout.most_coins ? t("{coins} of {most}", { coins: bout.coins, most: bout.most_coins }) : bout.coins)))));
  }

  opponent(bout) {
    const suspect = this.view.suspects[bout.suspect];
    return { player: "", colour: 4, name: suspect?.title ?? t("The mask"), avatar: suspect ? `bot-${suspect.name}` : "masked" };
  }

  contenders() {
    const { view, bout } = this;
    const me = { person: this.person(0), details: plural(view.scores[0], "coin") };
    const mask = { person: this.opponent(bout), mood: "smug", laid: view.beat === "choosing" };
    if (view.beat !== "scored") return [{ ...me, mood: bout.suspect === null ? "thinking" : isNamed(bout) ? "happy" : "robbed" }, mask];
    const [mine, theirs] = [bout.mine.at(-1), bout.theirs.at(-1)];
    return [{ ...me, mood: MOODS[`${mine} ${theirs}`] ?? "robbed", card: mine, won: coins(view.payoffs, mine, theirs) }, { ...mask, card: theirs }];
  }

  cards() {
    const { payoffs } = this.view;
    const cards = CARDS.slice(0, 2);
    const notes = cards.map((mine) => [t("{coins} if it shares", { coins: coins(payoffs, mine, "SHARE") }), h("br"),
      t("{coins} if it steals", { coins: coins(payoffs, mine, "STEAL") })]);
    return hand(cards, notes, this.match.prompt ? 2 : 0, null, (index) => this.reply(index));
  }

  unmasked() {
    const { view, bout } = this;
    const bonus = isNamed(bout) && t("Naming it pays {coins} more.", { coins: view.bonus });
    const won = t("You won {coins} of a possible {most}.", { coins: bout.coins, most: bout.most_coins });
    return [caption(view.suspects[bout.suspect].about), caption(sentences(won, bonus))];
  }

  /** A suspect is picked and then named, so that a tap too many for the cards spends nothing. */
  accuseButton() {
    const suspect = this.view.suspects[this.accused];
    const words = suspect ? t("It was {strategy}!", { strategy: suspect.title }).toUpperCase() : t("PICK A SUSPECT");
    return this.match.prompt && button("green.accuse", () => this.reply(this.accused), { off: !suspect }, words);
  }

  lineUp() {
    return h(".line-up", this.view.suspects.map(({ name, title, about }, index) =>
      button(index === this.accused ? "teal.exhibit" : "plum.exhibit", () => (this.accused = index), { off: !this.match.prompt, label: title, pressed: index === this.accused },
        face(`bot-${name}`, "idle", { tint: "purple" }), h("span", h("b", title), h("small", about)))));
  }
}
