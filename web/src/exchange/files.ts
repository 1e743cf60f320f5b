// A puzzle as files to download.

import { work } from "../core/work";

export function download(title: string, extension: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  const words = title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["puzzle"];
  link.download = `${words.join("-")}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives any warnings. */
export async function downloadPicture(title: string, toml: string, format: "svg" | "png" | "pdf"): Promise<string[]> {
  const isLetter = /-(US|CA|MX)$/.test(navigator.language);
  const { bytes, warnings } = await work("print", [toml, format, isLetter]);
  download(title, format, new Uint8Array(bytes));
  return warnings;
}
