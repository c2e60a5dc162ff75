// @ts-check
// The faces, and the names that are suggested for them, such as Lucky Fox.

import { lasting } from "./storage.js";
import { t, tc } from "./words.js";

/** @typedef {{ name: string, avatar: string }} Profile */

export const LONGEST_NAME = 20;

/** @returns {Record<string, string>} What each avatar is called. */
export const avatarNames = () => ({
  cat: t("cat"), fox: t("fox"), frog: t("frog"), panda: t("panda"), owl: t("owl"), pig: t("pig"),
  bunny: t("bunny"), bear: t("bear"), ghost: t("ghost"), alien: t("alien"), dino: t("dino"), penguin: t("penguin"),
});

/** @param {string} avatar */
function suggestions(avatar) {
  const word = avatarNames()[avatar] ?? avatar;
  const values = { animal: word[0].toUpperCase() + word.slice(1) };
  return [
    // Translators: These are players' names, of 20 letters at most. Pick any fun word that suits every animal's gender.
    tc("nickname", "Lucky {animal}", values), tc("nickname", "Sneaky {animal}", values),
    tc("nickname", "Jolly {animal}", values), tc("nickname", "Turbo {animal}", values),
    tc("nickname", "Cosmic {animal}", values), tc("nickname", "Fuzzy {animal}", values),
    tc("nickname", "Mighty {animal}", values), tc("nickname", "Dizzy {animal}", values),
    tc("nickname", "Clever {animal}", values), tc("nickname", "Neon {animal}", values),
    tc("nickname", "Brave {animal}", values),
  ].map((name) => name.slice(0, LONGEST_NAME));
}

/** The latest is remembered, so that it is still known as a suggestion in another language. */
function suggest(/** @type {number} */ trait, /** @type {string} */ avatar) {
  const name = suggestions(avatar)[trait];
  lasting.set("suggested", { name, trait });
  return { name, avatar };
}

/** @param {Profile} profile */
function traitOf({ name, avatar }) {
  const latest = lasting.get("suggested");
  return latest?.name === name ? latest.trait : suggestions(avatar).indexOf(name);
}

export const isSuggested = (/** @type {Profile} */ profile) => traitOf(profile) >= 0;

export function anyProfile() {
  const anyPlace = (/** @type {unknown[]} */ list) => Math.floor(Math.random() * list.length);
  const avatars = Object.keys(avatarNames());
  const avatar = avatars[anyPlace(avatars)];
  return suggest(anyPlace(suggestions(avatar)), avatar);
}

/**
 * A suggested name follows the face, and the page's language. Any other is left alone.
 * @type {(profile: Profile, face: string) => Profile}
 */
export const wearing = (profile, face) =>
  (isSuggested(profile) ? suggest(traitOf(profile), face) : { name: profile.name, avatar: face });
