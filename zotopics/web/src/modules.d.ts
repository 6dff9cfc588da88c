declare module "all-pages" {
  /** Every src/pages/<name>/page.tsx, gathered by build.js. */
  const pages: Record<string, import("./shell").Page>;
  export default pages;
}
