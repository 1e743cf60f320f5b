import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { defineConfig, type Plugin, transformWithEsbuild } from "vite";

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self' data:",
  "connect-src 'self'",
  "worker-src 'self'",
  "manifest-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");

/** The policy is in the page, since a static host may set no headers. The development server could not keep to it. */
const contentSecurityPolicy: Plugin = {
  name: "content-security-policy",
  apply: "build",
  transformIndexHtml: (html) =>
    html.replace(/<meta name=/, `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />\n    $&`),
};

/** Writes the service worker, with the list of files that it keeps and a version that changes with any of them. */
const serviceWorker: Plugin = {
  name: "service-worker",
  enforce: "post",
  async generateBundle(_, bundle) {
    const copied = readdirSync("public");
    const files = [...Object.keys(bundle).filter((file) => file !== "index.html"), ...copied].sort();
    const sources = ["index.html", "vite.config.ts", ...copied.map((file) => `public/${file}`)];
    const hash = createHash("sha256").update(files.join());
    for (const source of sources) hash.update(readFileSync(source));
    const { code } = await transformWithEsbuild(readFileSync("src/service-worker.ts", "utf8"), "service-worker.ts");
    const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: ["./", ...files] });
    this.emitFile({ type: "asset", fileName: "service-worker.js", source: `const BUILD = ${build};\n${code}` });
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, serviceWorker],
  worker: { format: "es" },
  build: {
    target: "es2023",
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    license: { fileName: "licences.md" },
  },
  server: { host: "127.0.0.1", fs: { allow: [".", "../tests/fixtures"] } },
  preview: { host: "127.0.0.1" },
});
