import js from "@eslint/js";
import ts from "typescript-eslint";

const message = "Library text is untrusted, and this code has Zotero's full rights: show it as text, never as HTML.";
const html = "/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML|parseXULToFragment|setHTMLUnsafe)$/";
const zotero = ["Zotero", "Services", "Components", "ChromeUtils", "IOUtils", "PathUtils"];
const absent = ["window", "document", "console", "structuredClone", "queueMicrotask"]; // from an add-on's scope

export default ts.config(
  { ignores: ["build", "dist", "static"] },
  js.configs.recommended,
  ts.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-restricted-syntax": [
        "error",
        { selector: `JSXAttribute[name.name=${html}]`, message },
        { selector: `MemberExpression[property.name=${html}]`, message },
      ],
    },
  },
  { files: ["src/**"], rules: { "no-restricted-globals": ["error", ...absent, ...zotero] } },
  { files: ["src/zotero/**", "src/bootstrap.ts"], rules: { "no-restricted-globals": ["error", ...absent] } },
);
