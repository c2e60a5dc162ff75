// The pieces that every screen is built from.

import { crowned, hasSprite, sprite, TINTS } from "./art.js";
import { h } from "./dom.js";
import { redraw } from "./frames.js";
import { mirror } from "./mirror.js";
import { play } from "./sound.js";
import { t } from "./words.js";

export const colourOf = (person) => TINTS[(person.colour ?? 0) % TINTS.length];
export const range = (length) => Array.from({ length }, (_, index) => index);

const stayPut = (/** @type {Event} */ event) => event.preventDefault();
/** Props for what a finger draws on. Without them, Chrome takes a quick stroke for a fling, and swallows the next tap. */
export const DRAWN_ON = { oncontextmenu: stayPut, ontouchmove: stayPut };

/**
 * A button that is `off` keeps its focus, so that a keyboard stays in place from one round to the next.
 * @type {(classes: any, act: any, props: object, ...children: any[]) => any}
 */
export function button(classes, act, { off = false, label, keys, pressed, ...props }, ...children) {
  const onclick = () => {
    if (off) return;
    play("click");
    act?.();
    redraw();
  };
  const aria = { "aria-disabled": off || null, "aria-label": label, "aria-keyshortcuts": keys, "aria-pressed": pressed };
  return h(`button.block.${classes}`, { type: "button", onclick, ...aria, ...props }, ...children);
}

/** @type {(avatar: string, mood?: string, props?: Record<string, any>) => any} */
export function face(avatar, mood = "idle", { crown = false, ...props } = {}) {
  const plain = hasSprite(`${avatar}.${mood}`) ? `${avatar}.${mood}` : `bot-custom.${mood}`;
  return crown && avatar !== "masked" ? sprite(crowned(plain), { ...props, alt: t("champion") }) : sprite(plain, props);
}

export const portrait = (person, mood = "idle") =>
  face(person.avatar, mood, { tint: colourOf(person), crown: person.crown, class: ["portrait", mood] });

export const emblem = (person, tint = colourOf(person)) =>
  sprite(`emblem.${(person.colour ?? 0) % TINTS.length}`, { tint, class: "emblem" });

export const name = (person) => h("bdi.name", { class: mirror.isMe(person) && "mine" }, person.name);

export const nameTag = (person) =>
  // Translators: Said of a player whose link has failed.
  h("span.tag", emblem(person), name(person), person.away && sprite("plug", { alt: t("away") }));

export const panel = (classes, title, ...children) =>
  h(`section.panel.${classes}`, title && h("h2", title), h(".inside", ...children));

/** The props of a part that scrolls, so that a keyboard can reach it. */
export const scrolling = (label) => ({ tabindex: 0, "aria-label": label });

export const caption = (words) => h("p.caption", { role: "status" }, words);
export const headline = (words, props = {}) => h(`${words}`.length > 30 ? "h2.headline.long" : "h2.headline", props, words);
export const bar = (share, classes) => h(".bar", { class: classes, "--share": Math.min(share, 1) });

/** A game's `game` emblem or small `badge`. One that has none gets a cartridge, in a colour that its name picks. */
export function gameArt(kind, game) {
  const colour = [...game].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return hasSprite(`${kind}.${game}`) ? sprite(`${kind}.${game}`) : sprite(`cartridge.${kind}`, { tint: colourOf({ colour }) });
}

export const howToPlay = (game) =>
  h(".how", gameArt("game", game.name), h("ol", game.card.map((line) => h("li", line))));

/** Draws on a canvas of whole dots, which the style sheet stretches. */
export function dots(width, height, props, paint) {
  const drawn = (canvas) => {
    const pen = canvas.getContext("2d");
    pen.clearRect(0, 0, width, height);
    paint(pen);
  };
  return h("canvas", { width, height, drawn, ...props });
}
