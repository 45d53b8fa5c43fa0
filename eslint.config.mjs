import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { files: ["**/*.{js,mjs}"], ...js.configs.recommended },
  { files: ["lab/**/*.js"], languageOptions: { sourceType: "script", globals: globals.browser } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // Users' text stays text.
  {
    files: ["**/*.ts"],
    rules: {
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property }))],
    },
  },
  // A test hands some of its functions to the browser.
  { files: ["tests/**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["**/*.css"], language: "css/css", ...css.configs.recommended },
  {
    files: ["demos/web/**/*.css"],
    rules: {
      // The style sheets share their variables, and a browser may well ignore a control's colour.
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      "css/use-baseline": ["error", { allowProperties: ["accent-color"] }],
    },
  },
];
