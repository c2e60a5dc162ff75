// What the page knows, kept up to date from the server's messages.

import { now } from "./frames.js";
import { lasting } from "./storage.js";

class Match {
  constructor(info) {
    this.info = info;
    this.tally = {};
  }

  apply({ view, seat = null, outcome = null, timer, paused = false, prompt = null, board = null, verdict = null, roster, tally }) {
    this.tally = tally ?? this.tally;
    if (!view) return;
    if (roster) this.info = { ...this.info, roster }; // In a crowd, each view has its own few seats.
    const [left, seconds] = timer ?? [0, 0];
    Object.assign(this, { view, seat, outcome, paused, prompt, board, verdict, left, seconds, ends: now() + left });
    this.round = prompt?.id ?? this.round; // The latest in which the player had a move.
  }

  /** A picture comes in pieces of base64, which can be joined as they are. It has a `url` once it is whole. */
  receive({ id, data, start, size }) {
    const text = (start ? this.picture?.text ?? "" : "") + data;
    const whole = text.length >= (size * 4) / 3;
    this.picture = { id, text, url: whole && `data:image/${text.startsWith("iVBOR") ? "png" : "jpeg"};base64,${text}` };
  }

  /** A crowd's table does not carry the roster. */
  describe(info) {
    this.info = info.roster.length ? info : { ...info, roster: this.info.roster };
  }

  get timeLeft() {
    return this.paused ? this.left : Math.max(this.ends - now(), 0);
  }
}

/** @import * as wire from "./wire.js" */
/**
 * @type {Record<string, any> & {welcome: wire.Welcome | null, lobby: wire.LobbyState, house: wire.HouseRules,
 *   event: wire.LiveEvent | null, step: wire.LessonStep | null, race: wire.Race, table: wire.TableState | null}}
 */
export const mirror = {
  welcome: null,
  catalogue: lasting.get("catalogue"), // It is the largest thing that a guest is sent, and seldom changes.
  games: new Map(),
  lobby: { tables: [], people: [], online: 0 },
  house: {},
  public: {},
  event: null,
  step: null,
  race: {},
  remembered: {},
  regulars: null,
  nightPicture: null,
  table: null,
  match: null,

  isMe(person) {
    return person.player === this.welcome?.player;
  },
  /** The player's own place at the table; none for a spectator. */
  get me() {
    return this.table?.members.find((member) => this.isMe(member));
  },
  get standing() {
    return this.event?.standings.find((one) => this.isMe(one.person));
  },
  /** Where the latest event is, if it is a lesson. */
  get lesson() {
    return this.event && this.step?.event === this.event.event ? this.step : null;
  },
  /** The lesson or class quiz, while the player is at one of its tables. */
  get lessonAtTable() {
    return this.table?.event && this.event?.phase !== "over" ? this.lesson : null;
  },
  get ownsTable() {
    return this.table?.owner === this.welcome.player;
  },

  /** Tells whether the message still matters: an update can trail behind leaving its table. */
  apply(message) {
    switch (message.type) {
      case "welcome": // A seat that was kept, and any event, are announced next.
        Object.assign(this, { welcome: message, table: null, match: null, event: null, race: {}, public: {}, remembered: {} });
        break;
      case "catalogue":
        if (message.games.length) this.catalogue = message;
        if (message.games.length && message.mark) lasting.set("catalogue", message);
        this.games = new Map(this.catalogue.games.map((game) => [game.name, game]));
        break;
      case "lobby":
        this.lobby = message;
        break;
      case "public_link":
        this.public = message;
        break;
      case "house":
        this.house = message;
        break;
      case "live_event":
        this.event = { ...message, starts: now() + message.seconds };
        break;
      case "race":
        this.race = message;
        break;
      case "remembered":
        this.remembered = message;
        break;
      case "regulars":
        this.regulars = message.regulars;
        break;
      case "night_picture":
        this.nightPicture = { event: message.event, stamp: message.stamp, url: `data:image/png;base64,${message.png}` };
        break;
      case "lesson_step":
        this.step = message;
        break;
      case "table":
        this.table = message;
        this.lobby = { ...this.lobby, tables: [] }; // No news of the lobby reaches a table, so these go stale.
        if (this.match && this.match.info.match === message.match?.match) this.match.describe(message.match);
        else this.match = null;
        break;
      case "picture":
        this.match?.receive(message);
        break;
      case "unseated":
        this.table = this.match = null;
        break;
      case "update":
        if (this.table?.match?.match !== message.match || !(this.match || message.view)) return false;
        this.match ??= new Match(this.table.match);
        this.match.apply(message);
    }
    return true;
  },
};
