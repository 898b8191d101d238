import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
];
