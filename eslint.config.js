import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML"];
const SECURE_ONLY = ["clipboard", "randomUUID", "serviceWorker", "subtle", "wakeLock"];
const MOST_COLUMNS = 120;
const PHRASE = "CallExpression[callee.name=/^t[nc]?$/]";
const PHRASE_RULES = [
  [`${PHRASE}:not([arguments.0.raw=/^"/])`, "A phrase is one text in double quotes, or no catalogue will have it."],
  [`${PHRASE}:not([callee.name="t"]):not([arguments.1.raw=/^"/])`, "Both texts must be in double quotes."],
  [`${PHRASE}:not(:function *)`, "Say it in a function, since the language can change while the page is open."],
];

/** Holds the files that tsc checks to a width, and finds a `@ts-check` that comes too late for tsc to heed it. */
const checkedFiles = {
  create: ({ sourceCode, report }) => ({
    Program(program) {
      const mark = sourceCode.getAllComments().find((comment) => /^[\s*]*@ts-check\b/.test(comment.value));
      if (!mark) return;
      if (mark.type !== "Line" || mark.range[0] > program.body[0]?.range[0]) {
        report({ loc: mark.loc, message: "Put `// @ts-check` on the first line, or the file is not checked." });
      }
      for (const [index, line] of sourceCode.lines.entries()) {
        if ([...line].length <= MOST_COLUMNS) continue;
        report({ loc: { line: index + 1, column: MOST_COLUMNS }, message: `Keep to ${MOST_COLUMNS} columns.` });
      }
    },
  }),
};

export default [
  { ignores: [".venv*/", "build/", "dist/"] },
  js.configs.recommended,
  {
    languageOptions: { ecmaVersion: 2022, globals: globals.browser },
    plugins: { arcade: { rules: { "checked-files": checkedFiles } } },
    rules: {
      "arcade/checked-files": "error",
      "eqeqeq": "error",
      "max-lines": ["error", 400],
      "no-eval": "error",
      "no-restricted-globals": ["error", "confirm", "event", "name", "open", "status", "top"],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Players' text must stay text." })),
        ...SECURE_ONLY.map((property) => ({ property, message: "Plain HTTP on a LAN does not have it." })),
      ],
      "no-restricted-syntax": ["error", ...PHRASE_RULES.map(([selector, message]) => ({ selector, message }))],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
