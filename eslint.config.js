import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SECURE_ONLY = ["clipboard", "randomUUID", "serviceWorker", "subtle", "wakeLock"];

export default [
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    rules: {
      "eqeqeq": "error",
      "max-lines": ["error", 400],
      "no-eval": "error",
      "no-restricted-globals": ["error", "confirm", "event", "name", "open", "status", "top"],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Players' text must stay text." })),
        ...SECURE_ONLY.map((property) => ({ property, message: "Plain HTTP on a LAN does not have it." })),
      ],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
