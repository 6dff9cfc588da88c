// Bundles the shell and every src/pages/<name>/page.tsx into dist/.
import { build } from "esbuild";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { fileURLToPath, URL } from "node:url";

const here = fileURLToPath(new URL(".", import.meta.url));
const pages = join(here, "src", "pages");
const outdir = join(here, "dist");

const allPages = {
  name: "all-pages",
  setup(bundler) {
    bundler.onResolve({ filter: /^all-pages$/ }, ({ path }) => ({ path, namespace: path }));
    bundler.onLoad({ filter: /./, namespace: "all-pages" }, () => {
      const names = (existsSync(pages) ? readdirSync(pages) : []).filter((name) =>
        existsSync(join(pages, name, "page.tsx")),
      );
      const imports = names.map((name, index) => `import { page as page${index} } from "./${name}/page";`);
      const entries = names.map((name, index) => `"${name}": page${index}`);
      return { contents: `${imports.join("\n")}\nexport default { ${entries.join(", ")} };`, resolveDir: pages };
    });
  },
};

rmSync(outdir, { recursive: true, force: true });
await build({
  absWorkingDir: here,
  entryPoints: ["src/main.tsx", "src/index.html", "src/icon.svg"],
  loader: { ".html": "copy", ".svg": "copy" },
  outdir,
  bundle: true,
  splitting: true,
  minify: true,
  format: "esm",
  target: ["firefox128", "chrome120", "safari17.4"],
  plugins: [allPages],
  logLevel: "warning",
}).catch(() => process.exit(1));
