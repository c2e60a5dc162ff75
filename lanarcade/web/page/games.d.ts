// The server makes /games.js from the games' folders.

import type { Scene } from "./scene.js";

export const SCENES: Record<string, typeof Scene>;
