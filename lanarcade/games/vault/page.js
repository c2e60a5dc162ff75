// The Vault: two finalists, and the crowd's bets below them.

import { sprite } from "/art.js";
import { h } from "/dom.js";
import { button, caption, headline, nameTag, panel, range, scrolling } from "/look.js";
import { Scene } from "/scene.js";
import { play } from "/sound.js";
import { plural, t, tn } from "/words.js";
import { hand, label, miniCard, signed, standoff } from "../cards/cards.js";

const ENDINGS = [["SHARE", "SHARE"], ["STEAL", "SHARE"], ["SHARE", "STEAL"], ["STEAL", "STEAL"]];
const ODDS = 3;
const SOUNDS = { opening: "applause", pleading: "go", sealed: "drumroll", first: "flip", paid: "coin" };
const noteOn = (card) => ({ SHARE: t("Half each, if they share too"), STEAL: t("All of it, unless they steal too"), TRAP: t("Rob a thief") })[card];

export default class Vault extends Scene {
  backdrop = "strongroom";

  title() {
    return t("The Vault");
  }

  react(event) {
    const stolen = this.view.finalists.some(({ card }) => card === "STEAL");
    if (event.type === "vault_beat") play(SOUNDS[event.beat] ?? (stolen ? "gasp" : "applause"));
    else if (event.type === "vault_pleaded") play("chat");
    else if (event.type === "vault_card_laid") play("lock");
    else if (event.type === "vault_bet_placed" && event.seat === this.seat) play("coin");
  }

  draw() {
    const { view } = this;
    const playing = view.beat === "pleading" && view.finalists.some(({ seat }) => seat === this.seat);
    return [
      h(".stage", headline(view.headline, { key: view.headline, role: "status", class: view.beat }),
        view.beat === "pleading" ? this.timer(true) : caption(view.detail),
        h(".hoard", range(3).map(() => sprite("coin-pile"))),
        standoff(view.finalists.map((one) => this.contender(one)), [sprite("coin.0"), headline(view.pot)], view.beat === "sealed" || view.beat === "first")),
      h(".controls", playing ? this.cards() : this.bets()),
    ];
  }

  recap() {
    const { scores, finalists, wagers, headline: title } = this.view;
    const seats = [...scores.keys()].sort((one, other) => this.total(other) - this.total(one));
    return panel("recap", title, h("ol", scrolling(t("The takings")), seats.map((seat) =>
      h("li", nameTag(this.person(seat)),
        h("small", label(finalists.find((one) => one.seat === seat)?.card) ?? (wagers[seat] && t("Bet {stake}", { stake: wagers[seat][1] }))), h("b.points", signed(scores[seat]))))));
  }

  total(seat) {
    return this.view.points[seat] + this.view.scores[seat];
  }

  contender({ seat, plea, laid, card }) {
    const { beat, finalists, scores, pot, pleas } = this.view;
    const won = finalists[1].card ? scores[seat] : null;
    const waiting = laid ? "locked" : beat === "pleading" ? "thinking" : "idle";
    return {
      person: this.person(seat),
      mood: won === null ? waiting : won <= 0 ? "robbed" : won === pot ? "smug" : "happy",
      says: pleas[plea],
      laid: laid || (beat !== "opening" && beat !== "pleading"),
      card,
      won,
      details: plural(this.total(seat), "point"),
    };
  }

  cards() {
    const { cards, card, pleas } = this.view;
    return [
      h(".pleas", pleas.map((words, plea) => button("teal", () => this.move({ type: "plead", plea }), {}, words))),
      hand(cards, cards.map(noteOn), this.match.prompt ? cards.length : 0, card, (index) => this.move({ type: "play_card", card: cards[index] })),
    ];
  }

  bets() {
    const { view, match: { prompt } } = this;
    const [backed, staked] = view.wagers[this.seat] ?? [];
    const first = view.finalists[0].card;
    const endings = view.endings.map((words, ending) => {
      const possible = view.ending === null ? !first || first === ENDINGS[ending][0] : view.ending === ending;
      const colour = view.ending === ending ? "green" : backed === ending ? "gold" : "plum";
      return button(colour, () => this.move({ type: "bet", ending }), { off: !prompt, label: words, keys: `${ending + 1}`, class: possible && "lit" },
        h("span.record", ENDINGS[ending].map(miniCard)), h("bdi", words), view.backers[ending] > 0 && h("span.count", view.backers[ending]));
    });
    const stakes = prompt && backed !== undefined && h(".row.stakes", range(view.most_stake + 1).map((stake) =>
      button("green", () => this.move({ type: "bet", ending: backed, stake }), { label: t("Bet {stake}", { stake }) }, stake)));
    return endings.length > 0 && [caption(this.advice(staked)), h(".endings", endings), stakes];
  }

  advice(staked) {
    const { ending, scores } = this.view;
    if (this.match.prompt) return staked === undefined ? t("What will they do? A right bet pays {odds} to 1.", { odds: ODDS }) : t("How many points do you bet?");
    if (staked === undefined) return t("THE CROWD'S BETS");
    const won = scores[this.seat];
    if (ending === null) return tn("You bet {count} point.", "You bet {count} points.", staked);
    return won < 0 ? tn("You lose {count} point.", "You lose {count} points.", -won) : tn("You win {count} point.", "You win {count} points.", won);
  }
}
