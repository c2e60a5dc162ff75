// Heist: your own table while you decide, and the room's betrayals as the cards turn.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { button, caption, headline, nameTag, panel, portrait, range, scrolling } from "/look.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { t } from "/words.js";
import { CARDS, COLOURS, hand, icon, miniCard, standoff } from "../cards/cards.js";

const butler = () => ({ player: "", name: t("The Butler"), avatar: "bot-tester", colour: 6 });
const mask = () => ({ player: "", name: t("Who is it?"), avatar: "masked", colour: 6 });
const HONOUR_COINS = 3;
const claimOf = (card) => ({ SHARE: t("I'll share"), STEAL: t("I'm stealing"), TRAP: t("I've set a trap") })[card];
const SOUNDS = { talk: "go", choose: "ready", peace: "share", suspense: "drumroll" };
const TRAPS = 2;

function verdictSound({ sides }) {
  const cards = new Set(sides.map(({ card }) => card));
  return !cards.has("STEAL") ? "share" : cards.has("TRAP") ? "snap" : cards.size > 1 ? "gasp" : "both_steal";
}

export default class Heist extends Scene {
  backdrop = "rooftop";

  title() {
    return t("Round {round}/{rounds}", { round: this.view.round, rounds: this.view.pots.length });
  }

  react(event) {
    if (event.type === "heist_replied" && event.seat === this.seat) play("lock");
    if (event.type !== "heist_beat") return;
    this.begin(1.8);
    play(SOUNDS[event.beat] ?? verdictSound(this.view.pairs[this.view.spotlit ?? 0]));
  }

  draw() {
    const { view } = this;
    const own = view.pairs.find(({ sides }) => sides.some(({ seat }) => seat === this.seat));
    const deciding = view.beat === "talk" || view.beat === "choose";
    const pair = view.pairs[view.spotlit] ?? own ?? view.pairs[0];
    const sides = pair.sides[1].seat === this.seat ? [...pair.sides].reverse() : pair.sides;
    const pot = view.pots[view.round - 1] * (pair.doubled ? 2 : 1);
    const heldBack = view.beat === "peace" && pair === own && !pair.story;
    return [
      h(".stage",
        h(".row.pots", { role: "img", "aria-label": t("The pot is {pot}", { pot }) }, view.pots.map((coins, index) => h("b", { class: index + 1 === view.round ? "now" : index < view.round && "gone" }, coins))),
        headline(heldBack ? t("Your cards stay down…") : view.headline, { key: view.headline, role: "status", class: view.beat }),
        this.timer(deciding),
        standoff(sides.map((side) => this.contender(side)), !sides[0].card && [sprite("coin.0"), headline(pot), pair.doubled && h("b.doubled", t("DOUBLE!"))], view.beat === "suspense" || heldBack)),
      h(".controls", deciding && own ? this.choices(sides[0], pot) : this.richest()),
    ];
  }

  recap() {
    return panel("recap", t("EVERY CARD"), h("ol", scrolling(t("EVERY CARD")), this.ranking().map((seat) =>
      h("li", nameTag(this.person(seat)), h("span.points.record", (this.view.records[seat].cards ?? []).map((card) => icon(card)))))));
  }

  contender({ seat, claim, laid, card, won = 0, mood, masked, honoured }) {
    const { cards = [], hat } = this.view.records[seat] ?? {};
    const decided = this.view.beat === "talk" ? claim : laid;
    return {
      person: masked ? mask() : this.person(seat) ?? butler(),
      coins: this.view.scores[seat],
      mood: mood ?? (decided ? "locked" : "thinking"),
      says: claimOf(claim),
      laid,
      card,
      won: card ? won : null,
      hat: honoured ? "hat.halo" : hat && `hat.${hat.toLowerCase()}`,
      hatLabel: !honoured && hat === "LIAR" && t("LIAR"),
      // Translators: Under a name, with room for about fourteen letters. The record is the cards played so far.
      details: cards.length ? cards.map((one) => icon(one)) : masked ? t("Masked") : seat < 0 ? t("Fills a seat") : t("No record yet"),
    };
  }

  choices(mine, pot) {
    const { view, match: { prompt } } = this;
    const half = pot / 2;
    const notes = [t("Split it: {half} each", { half }), t("Take all {pot} from a sharer", { pot }),
      t("Get {half}; a thief loses {pot} ({traps} left)", { half, pot, traps: view.traps })];
    if (view.twist === "honour" && mine.claim) notes[CARDS.indexOf(mine.claim)] += ` ${t("+{coins}: true", { coins: HONOUR_COINS })}`;
    const claims = () => h(".row.claims", CARDS.map((card, index) =>
      button(COLOURS[card], () => this.reply(index), { off: !prompt, keys: `${index + 1}`, label: claimOf(card), class: mine.claim === card && "lit" },
        h("span", claimOf(card)), miniCard(card))));
    return [
      caption(prompt?.text ?? t("Waiting for the others…")),
      view.beat === "talk" ? claims() : hand(CARDS, notes, prompt?.choices.length ?? 0, view.card, (index) => this.reply(index)),
    ];
  }

  ranking() {
    const { scores } = this.view;
    return [...scores.keys()].sort((one, other) => scores[other] - scores[one]);
  }

  richest() {
    const { scores, records, gone } = this.view;
    return panel("standings.richest", t("RICHEST"), h("ol", scrolling(t("RICHEST")), this.ranking().map((seat) => {
      const traps = TRAPS - (records[seat].cards ?? []).filter((card) => card === "TRAP").length;
      return h("li", { key: seat, class: [seat === this.seat && "own", gone.includes(seat) && "gone"] },
        portrait(this.person(seat)), nameTag(this.person(seat)), h("span.record", range(traps).map(() => icon("TRAP", "small"))), h("b.points", scores[seat]));
    })));
  }
}
