// Each game's scene, by the game's name.

import { DenyConquer } from "./deny-conquer.js";
import { Rps } from "./rps.js";
import { StealShare } from "./steal-share.js";
import { Three } from "./three.js";
import { Trivia } from "./trivia.js";

export const SCENES = {
  "steal-share": StealShare,
  "deny-conquer": DenyConquer,
  "trivia": Trivia,
  "rps": Rps,
  "three": Three,
};
