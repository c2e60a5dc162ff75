// @ts-check
// Makes a page late at one kind of thing. A socket keeps its order, but one fetch may overtake another.

/** @type {(work: () => unknown, ms: number) => number} */
const later = setTimeout.bind(window);
/** @type {(ms: number) => number} A test seeds Math.random, so this leaves that alone. */
const uneven = (ms) => (3 * ms * crypto.getRandomValues(new Uint8Array(1))[0]) / 256;

/** @param {number} ms */
function lateFrames(ms) {
  const frame = requestAnimationFrame;
  /** @type {FrameRequestCallback[]} */
  const waiting = [];
  window.requestAnimationFrame = (work) => {
    if (waiting.push(work) === 1) later(() => frame((time) => waiting.splice(0).forEach((one) => one(time))), ms);
    return 0;
  };
}

/** @param {number} ms */
function lateHearing(ms) {
  for (const name of ["onmessage", "onclose"]) {
    const real = Object.getOwnPropertyDescriptor(WebSocket.prototype, name);
    Object.defineProperty(WebSocket.prototype, name, {
      set(handler) {
        this[`${name}Later`] = handler;
        real?.set?.call(this, (/** @type {Event} */ event) => later(() => this[`${name}Later`]?.(event), ms));
      },
    });
  }
  const ask = fetch;
  window.fetch = (...given) => ask(...given)
    .then((answer) => new Promise((done) => later(() => done(answer), uneven(ms))));
}

/** @param {number} ms */
function lateSending(ms) {
  const { send, close } = WebSocket.prototype;
  WebSocket.prototype.send = function (data) {
    later(() => this.readyState === WebSocket.OPEN && send.call(this, data), ms);
  };
  WebSocket.prototype.close = function () {
    later(() => close.call(this), ms);
  };
  const ask = fetch;
  window.fetch = (...given) => new Promise((done) => later(() => done(ask(...given)), uneven(ms)));
}

/** @type {(kind: string, ms: number) => void} */
export const beLate = (kind, ms) => ({ frames: lateFrames, hearing: lateHearing, sending: lateSending })[kind]?.(ms);
