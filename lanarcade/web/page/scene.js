// How one game looks and is played. A scene has a `backdrop`, and the methods `title()`, `draw()`, `recap()`
// and `react(event)`. By the time it reacts to an event, the view already includes it.

import { h } from "./dom.js";
import { after, isCalm, now } from "./frames.js";
import { bar, colourOf, nameTag, portrait } from "./look.js";
import { play } from "./sound.js";
import { toast } from "./toasts.js";
import { send, visit } from "./visit.js";
import { ordinal, t } from "./words.js";

const HURRY_SECONDS = 5;

function departure({ lost, reason }, name) {
  if (lost) return t("{name} has lost their link.", { name });
  return reason === "timeout" ? t("{name} ran out of time.", { name }) : t("{name} has left.", { name });
}

export class Scene {
  constructor(match) {
    this.match = match;
    this.busyUntil = 0;
  }

  get view() {
    return this.match.view;
  }

  get seat() {
    return this.match.seat;
  }

  /** Whether an animation is under way. The result waits for it. */
  get busy() {
    return now() < this.busyUntil;
  }

  /** Of two seats, those on the left and right. The player is always on the left. */
  get sides() {
    return this.seat === 1 ? [1, 0] : [0, 1];
  }

  /** In a crowd, of which the view holds only a few, the player's true place: "14th of 500". */
  get placing() {
    const { tally } = this.match;
    const place = tally.places?.[this.seat];
    // Translators: A place in a ranking, such as "14th of 500".
    return place ? t("{place} of {players}", { place: ordinal(place), players: tally.players }) : null;
  }

  /** @param {import("./wire.js").Update} update */
  happen({ events = [] }) {
    for (const event of events) {
      if (event.type === "left" && event.seat !== this.seat) toast(departure(event, this.name(event.seat)));
      if (event.type === "returned" && event.seat !== this.seat) toast(t("{name} is back.", { name: this.name(event.seat) }));
      this.react(event);
    }
  }

  tick() {
    const second = Math.ceil(this.match.timeLeft);
    if (second !== this.second && second > 0 && second <= HURRY_SECONDS && this.awaitsMe()) play("tick");
    this.second = second;
  }

  awaitsMe() {
    return this.match.prompt !== null;
  }

  /** Answers the prompt that is on show, once however often it is tapped. If the link is down, the answer goes when it is back. */
  reply(value, refused) {
    const { prompt, info: { match } } = this.match;
    const sent = visit.link.up && visit.link.move?.request;
    if (!prompt || (sent && sent.match === match && sent.move.prompt === prompt.id)) return;
    visit.link.sendMove({ type: "play", move: { type: "reply", prompt: prompt.id, value }, match }, refused);
  }

  move(move, refused) {
    send({ type: "play", move, match: this.match.info.match }, refused);
  }

  person(seat) {
    return this.match.info.roster[seat];
  }

  name(seat) {
    return this.person(seat).name;
  }

  /** Starts an animation, and returns when. */
  begin(seconds) {
    this.busyUntil = Math.max(this.busyUntil, now() + seconds);
    after(seconds);
    return now();
  }

  /** How far along a movement is. With reduced motion, every one has already arrived. */
  age(start) {
    return isCalm() || start === undefined ? Infinity : now() - start;
  }

  timer(running) {
    const { timeLeft, seconds } = this.match;
    const share = seconds ? timeLeft / seconds : 0;
    return h(".timer", { role: "timer", class: [share > 0.5 ? "green" : share > 0.2 ? "yellow" : "red", !running && "unseen"] },
      bar(share), h("b", Math.ceil(timeLeft)));
  }

  /** A character on the stage, above a plate with their name. */
  contestant(seat, mood, ...details) {
    const person = this.person(seat);
    return h(".contestant", { class: colourOf(person) }, portrait(person, mood), h(".plate", nameTag(person), ...details));
  }
}
