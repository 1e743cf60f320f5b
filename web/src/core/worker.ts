// Runs one task at a time, off the page's thread. Its first message is the compiled module.

import * as core from "../../pkg/anydoku_core";
import { loadTools } from "./tools";

const { runJob, start, picture, pictureOfSave, generate, explain } = core;
const { verdict, trueCandidates, blame, rate, finish } = core;
const tasks = {
  ...{ runJob, start, picture, pictureOfSave, generate, explain },
  ...{ verdict, trueCandidates, blame, rate, finish },
  open: async (bytes: Uint8Array, name: string) => (await loadTools()).open(bytes, name),
  sudokuPadLink: async (toml: string) => (await loadTools()).sudokuPadLink(toml),
  print: async (toml: string, format: "svg" | "png" | "pdf", isLetter: boolean) => {
    const { bytes, warnings } = (await loadTools())[format](toml, isLetter);
    return { bytes, warnings };
  },
};

export type Tasks = typeof tasks;
export type Reply = { result: unknown } | { error: string; isFatal: boolean };

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | { name: keyof Tasks; given: unknown[] }>) => {
  if (data instanceof WebAssembly.Module) return void core.initSync({ module: data });
  try {
    const task = tasks[data.name] as (...given: unknown[]) => unknown;
    postMessage({ result: await task(...data.given) } satisfies Reply);
  } catch (error) {
    // The core throws plain errors. Any other is a trap, after which its memory cannot be trusted.
    const { name, message } = error as Error;
    const isFatal = name !== "Error";
    postMessage({ error: isFatal ? `the work broke off (${message})` : message, isFatal } satisfies Reply);
  }
};
