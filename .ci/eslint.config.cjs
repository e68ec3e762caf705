// CommonJS, because only require() finds packages outside the checkout, through NODE_PATH.
const js = require("@eslint/js");
const globals = require("globals");

module.exports = [
  { ignores: [".venv/"] },
  js.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  // These are pasted into a page, or loaded one after another, and share its global scope.
  { files: ["xslt/**/*.js"], languageOptions: { sourceType: "script" } },
  {
    files: ["data/rebuild/**/*.js"],
    languageOptions: { sourceType: "commonjs", globals: globals.node },
  },
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
];
