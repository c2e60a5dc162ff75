// A visit to the server. It outlives any one socket: when the link fails it dials again and gets its seat back.

import { credentials, remember, renewLease } from "./identity.js";

const VERSION = 1;
const PING_MS = 3000;
const ANSWER_MS = 5000;
const WAKING_MS = 1500; // After a locked screen, a socket can look open and be dead.
const REDIAL_MS = [300, 600, 1200, 2500];

export class Link {
  /**
   * `hello()` gives the name, avatar and password for each dial. `deliver` gets each message, and also `link_down`
   * and, once any kept seat is announced, `caught_up`.
   */
  constructor(hello, deliver) {
    Object.assign(this, { hello, deliver, socket: null, up: false, ended: false, failures: 0, refs: 0 });
    this.unanswered = new Map();
    this.lastMove = null;
    this.dial();
  }

  /** `refused` is called in place of delivering a refusal. A `repeatable` move names its prompt, so it counts once. */
  send(request, refused = this.deliver, repeatable = false) {
    const sent = { ...request, ref: ++this.refs };
    if (repeatable) this.lastMove = sent;
    if (this.up) {
      this.unanswered.set(sent.ref, repeatable ? { refused } : { refused, lost: refused });
      this.transmit(sent);
    } else if (!repeatable) refused({ type: "refused", code: "link_down", reason: "Wait for the link to come back." });
  }

  transmit(request) {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
  }

  wake() {
    if (this.ended) return;
    if (this.up) this.ping(WAKING_MS);
    else this.dial();
  }

  dial() {
    this.hangUp();
    const socket = new WebSocket(`${location.protocol === "https:" ? "wss" : "ws"}://${location.host}/ws`);
    socket.onopen = () => this.transmit({ type: "hello", version: VERSION, ...this.hello(), ...credentials() });
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => this.fail();
    this.socket = socket;
    this.wait(ANSWER_MS, () => this.fail());
  }

  receive(message) {
    const asked = this.unanswered.get(message.ref);
    this.unanswered.delete(message.ref);
    if (asked && message.ref === this.lastMove?.ref) this.lastMove = null;
    if (message.type === "welcome") this.welcomed(message);
    if (message.type === "closed") {
      this.ended = true;
      this.hangUp();
    }
    if (message.type === "pong") this.ponged();
    else if (message.type === "refused" && asked) asked.refused(message);
    else if (message.type !== "accepted") this.deliver(message);
  }

  welcomed(welcome) {
    remember(welcome);
    Object.assign(this, { up: true, caughtUp: false, failures: 0 });
    if (this.lastMove) this.send(this.lastMove, () => {}, true); // It may have been lost.
    this.ping(ANSWER_MS);
  }

  ping(patience) {
    this.transmit({ type: "ping" });
    this.wait(patience, () => this.fail());
  }

  ponged() {
    renewLease();
    // Set from a message, not from another timer: a hidden tab runs chained timers only once a minute.
    this.wait(PING_MS, () => this.ping(ANSWER_MS));
    if (!this.caughtUp) this.deliver({ type: "caught_up" });
    this.caughtUp = true;
  }

  fail() {
    this.hangUp();
    this.wait(REDIAL_MS[Math.min(this.failures++, REDIAL_MS.length - 1)], () => this.dial());
    for (const { lost } of this.unanswered.values()) {
      lost?.({ type: "refused", code: "link_down", reason: "The link failed before that was answered." });
    }
    this.unanswered.clear();
    this.deliver({ type: "link_down" });
  }

  hangUp() {
    clearTimeout(this.timer);
    if (this.socket) Object.assign(this.socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.socket = null;
    this.up = false;
  }

  wait(ms, then) {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, ms);
  }
}
