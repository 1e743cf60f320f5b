import { createHash } from "node:crypto";
import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync } from "node:zlib";
import { defineConfig, type Plugin, transformWithEsbuild } from "vite";
import { moduleLicences } from "./scripts/licences";

const LICENCES = "licences.md";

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
    const files = [...Object.keys(bundle).filter((file) => file !== "index.html"), ...copied, LICENCES].sort();
    const sources = ["index.html", "vite.config.ts", ...copied.map((file) => `public/${file}`)];
    const hash = createHash("sha256").update(files.join());
    for (const source of sources) hash.update(readFileSync(source));
    const { code } = await transformWithEsbuild(readFileSync("src/service-worker.ts", "utf8"), "service-worker.ts");
    const build = JSON.stringify({ version: hash.digest("hex").slice(0, 16), files: ["./", ...files] });
    this.emitFile({ type: "asset", fileName: "service-worker.js", source: `const BUILD = ${build};\n${code}` });
  },
};

const licences: Plugin = {
  name: "licences",
  writeBundle: ({ dir = "" }) => appendFileSync(join(dir, LICENCES), moduleLicences()),
};

const MEDIA_TYPES: Partial<Record<string, string>> = {
  css: "text/css",
  js: "text/javascript",
  wasm: "application/wasm",
};

/** Writes a Brotli copy beside each asset, for hosts that can send those. The preview server is made one of them. */
const brotli: Plugin = {
  name: "brotli",
  apply: (_, { mode }) => mode === "production",
  writeBundle({ dir = "" }, bundle) {
    for (const file of Object.keys(bundle).filter((file) => file.startsWith("assets/"))) {
      writeFileSync(join(dir, `${file}.br`), brotliCompressSync(readFileSync(join(dir, file))));
    }
  },
  configurePreviewServer({ middlewares, config }) {
    middlewares.use(({ url = "", headers }, response, next) => {
      const [, name, extension = ""] = /\/assets\/([\w-]+\.(\w+))$/.exec(url) ?? [];
      const [file, type] = [join(config.build.outDir, "assets", `${name}.br`), MEDIA_TYPES[extension]];
      if (!type || !headers["accept-encoding"]?.includes("br") || !existsSync(file)) return next();
      response.writeHead(200, { "Content-Type": type, "Content-Encoding": "br" }).end(readFileSync(file));
    });
  },
};

export default defineConfig({
  base: "./",
  plugins: [contentSecurityPolicy, serviceWorker, licences, brotli],
  worker: { format: "es" },
  build: {
    target: "es2023",
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    modulePreload: { polyfill: false },
    license: { fileName: LICENCES },
  },
  server: { host: "127.0.0.1", fs: { allow: [".", "../tests/fixtures"] } },
  preview: { host: "127.0.0.1" },
});
