// The browser's local storage. What it refuses is held in memory, so that play goes on.

import { warn } from "../shell/notices";

/** The version of the stored records, which `docs/internals/site.md` describes. */
const PREFIX = "anydoku/1/";

const refused = new Map<string, string>();
let isReported = false;

function attempt<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch (error) {
    const cause = (error as Error).name === "QuotaExceededError" ? "is full" : "is blocked";
    const news = `This browser’s storage ${cause}. You can go on, but a reload will lose what you do now.`;
    if (!isReported) warn(news, { isLasting: true });
    isReported = true;
    return undefined;
  }
}

export function read(key: string): string | undefined {
  return refused.get(key) ?? attempt((storage) => storage.getItem(PREFIX + key)) ?? undefined;
}

export function write(key: string, text: string): void {
  refused.set(key, text);
  attempt((storage) => {
    storage.setItem(PREFIX + key, text);
    refused.delete(key);
  });
}

export function remove(key: string): void {
  refused.delete(key);
  attempt((storage) => storage.removeItem(PREFIX + key));
}

/** The names of the records in a folder. */
export function namesIn(folder: string): string[] {
  const keys = [...(attempt(Object.keys) ?? []), ...[...refused.keys()].map((key) => PREFIX + key)];
  const start = `${PREFIX}${folder}/`;
  return [...new Set(keys)].filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
}

/** A record that is not a JSON object is left where it is, and counts as missing. */
export function parsed<T extends object>(text: string | undefined): Partial<T> | undefined {
  try {
    const record = JSON.parse(text ?? "");
    return record instanceof Object ? record : undefined;
  } catch {
    return undefined;
  }
}

export function newName(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("");
}
