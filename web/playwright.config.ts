import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "4174";
/** The site must work from any folder. */
const FOLDER = "/some/folder/";
const SITE = `http://127.0.0.1:${PORT}${FOLDER}`;

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
const chromium = process.env.CHROMIUM ?? onPath.find(existsSync);
if (!chromium) throw new Error("The tests need `chromium` on the path, or its place in the variable CHROMIUM.");

const launchOptions = { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] };
/** Each test compiles the modules afresh, and ends before checking or optimising all of their code would pay. */
const thrifty = { ...launchOptions, args: [...launchOptions.args, "--js-flags=--liftoff-only --wasm-lazy-validation"] };

const desktop = { viewport: { width: 1280, height: 800 } };
const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, colorScheme: "dark" } as const;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: {
    baseURL: SITE,
    actionTimeout: 30_000,
    serviceWorkers: "block",
  },
  projects: [
    { name: "desktop", use: { ...desktop, launchOptions: thrifty } },
    { name: "phone", use: { ...phone, launchOptions: thrifty }, grep: /@phone/ },
    { name: "bench", use: { ...desktop, launchOptions }, testMatch: "bench.ts", fullyParallel: false, timeout: 0 },
  ],
  webServer: { command: `vite preview --strictPort --port ${PORT} --base ${FOLDER}`, url: SITE },
});
