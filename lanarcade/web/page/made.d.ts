// The server makes this module from the palette, the sprites, and the folders of the games and the languages.

export const COLOURS: [letter: string, name: string, value: string][];
export const GRIDS: string;
export const LANGUAGES: string[];
export const SCENE_PATHS: Record<string, string>;
