import js from "@eslint/js";
import ts from "typescript-eslint";

const message = "Library text is untrusted: show it as text, never as HTML.";
const html = "/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML|srcdoc|setHTMLUnsafe)$/";

export default ts.config({ ignores: ["build", "dist"] }, js.configs.recommended, ts.configs.strict, {
  rules: {
    eqeqeq: "error",
    "no-restricted-syntax": [
      "error",
      { selector: `JSXAttribute[name.name=${html}]`, message },
      { selector: `MemberExpression[property.name=${html}]`, message },
    ],
  },
});
