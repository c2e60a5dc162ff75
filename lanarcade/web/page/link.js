// A visit to the server. It outlives any one socket: when the link fails it dials again, for as long as it takes,
// and gets its seat back. There is only ever one dial under way.

import { now } from "./frames.js";
import { credentials, heldElsewhere, keep } from "./identity.js";
import { home } from "./loader.js";
import { language, sentences, t } from "./words.js";

const VERSION = 1;
const PING_MS = 3000;
const SILENCE_MS = 8000;
const DIAL_MS = 15_000; // A whole room may be dialling, and giving up would only lengthen the queue.
const WAKING_MS = 2500; // After a locked screen, a socket can look open and be dead.
const REDIAL_MS = [1500, 3000, 5000]; // The longest wait, by failures so far.
const SLOW_SECONDS = 1;
const REPEATABLE = ["chat", "lock", "paint"]; // Two of these that are alike are both meant.

/** Phones that lost the link together must not dial together. */
export const redialDelay = (failures) => REDIAL_MS[Math.min(failures, REDIAL_MS.length - 1)] * (0.1 + 0.9 * Math.random());

export class Link {
  /**
   * `hello()` gives the name, avatar and password for each dial. `deliver` gets each message, and also `link_down`
   * and, once any kept seat is announced, `caught_up`.
   */
  constructor(hello, deliver) {
    Object.assign(this, { hello, deliver, socket: null, up: false, ended: false, failures: 0, refs: 0 });
    this.unanswered = new Map();
    this.move = null; // The latest, until it is answered.
    this.dial();
  }

  /**
   * `refused` is called in place of delivering a refusal. On a slow link people tap again, so a request that is the
   * same as the last is not sent while that one waits for its answer.
   */
  send(request, refused = this.deliver) {
    const repeats = REPEATABLE.includes(request.move?.type ?? request.type);
    if (!repeats && JSON.stringify(request) === JSON.stringify(this.awaited.at(-1))) return;
    if (this.up) this.ask(request, { refused, lost: refused });
    else refused({ type: "refused", code: "link_down", reason: t("Wait for the link to come back.") });
  }

  /** The requests that have had no answer yet, oldest first. */
  get awaited() {
    return [...this.unanswered.values()].map(({ request }) => request);
  }

  /** For a move that names its prompt, and so counts once however often it is sent. It waits for the link. */
  sendMove(request, refused = this.deliver) {
    this.move = { request, made: now(), ref: this.up ? this.ask(request, { refused }) : null };
  }

  get moveIsWaiting() {
    return this.move !== null && (!this.up || now() - this.move.made > SLOW_SECONDS);
  }

  resendMove() {
    const mayHaveCounted = this.move.ref !== null;
    const refused = ({ code, reason }) => {
      if (code === "paused" || !mayHaveCounted) this.deliver({ type: "notice", text: sentences(t("Your move did not count."), reason) });
    };
    this.move.ref = this.ask(this.move.request, { refused });
  }

  /** If the link is down, the next hello says it. If it is refused, or the hello was too early, the next pong does. */
  tellLanguage() {
    if (!this.up || this.spoken === language()) return;
    this.spoken = language();
    this.ask({ type: "set_language", language: this.spoken }, { refused: () => (this.spoken = null) });
  }

  ask(request, handlers) {
    this.unanswered.set(++this.refs, { ...handlers, request });
    this.transmit({ ...request, ref: this.refs });
    return this.refs;
  }

  transmit(request) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  wake() {
    if (this.ended) return;
    if (this.up) {
      this.ping();
      this.wait(WAKING_MS, () => this.fail());
    } else if (!this.socket) this.wait(redialDelay(0), () => this.dial());
  }

  dial() {
    if (heldElsewhere()) return this.receive({ type: "closed", code: "replaced" });
    const socket = new WebSocket(`${home.href.replace("http", "ws")}ws`);
    socket.onopen = () => this.transmit({
      type: "hello", version: VERSION, lean: true, language: (this.spoken = language()), ...this.hello(), ...credentials(),
    });
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.fail();
    this.socket = socket;
    this.wait(DIAL_MS, () => this.fail());
  }

  receive(message) {
    if (message.type === "notice" && message.kept) return this.receive({ type: "closed", code: "closing", reason: message.text });
    this.wait(SILENCE_MS, () => this.fail()); // On a busy link a pong comes late, so any message is a sign of life.
    const asked = this.unanswered.get(message.ref);
    this.unanswered.delete(message.ref);
    if (asked && message.ref === this.move?.ref) this.move = null;
    if (message.type === "welcome") this.welcomed(message);
    if (message.code === "closing") this.fail(); // The host may be restarting the server.
    else if (message.type === "closed") this.end();
    if (message.type === "pong") this.ponged();
    else if (message.type === "refused" && asked) asked.refused(message);
    else if (message.type !== "accepted") this.deliver(message);
  }

  welcomed({ player, secret }) {
    keep({ player, secret, used: Date.now() });
    Object.assign(this, { up: true, everUp: true, caughtUp: false });
    if (this.move) this.resendMove();
    this.ping();
  }

  ping() {
    this.transmit({ type: "ping" });
    this.pingLater();
  }

  pingLater() {
    clearTimeout(this.pinger);
    this.pinger = setTimeout(() => this.ping(), PING_MS);
  }

  ponged() {
    if (!document.hidden) keep({ used: Date.now() });
    this.pingLater(); // Set afresh from a message: a hidden tab runs chained timers only once a minute.
    this.tellLanguage();
    if (!this.caughtUp) this.deliver({ type: "caught_up" });
    Object.assign(this, { caughtUp: true, failures: 0 });
  }

  fail() {
    this.hangUp();
    this.wait(redialDelay(this.failures++), () => this.dial());
    for (const { lost } of this.unanswered.values()) {
      lost?.({ type: "refused", code: "link_down", reason: t("The link failed before that was answered.") });
    }
    this.unanswered.clear();
    this.deliver({ type: "link_down" });
    if (this.failures === 2 && !this.everUp) this.diagnose();
  }

  /** If the page's own files still come, the Wi-Fi is not to blame. */
  async diagnose() {
    this.blocked = await fetch(home, { cache: "no-store" }).then(({ ok }) => ok, () => false);
    if (!this.up && !this.ended) this.deliver({ type: "link_down" });
  }

  end() {
    this.ended = true;
    this.hangUp();
  }

  hangUp() {
    clearTimeout(this.timer);
    clearTimeout(this.pinger);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    this.up = false;
  }

  wait(ms, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
