// A puzzle as files to download.

import { work } from "../core/work";

export function download(title: string, extension: string, content: BlobPart): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content]));
  link.download = `${
    title
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "puzzle"
  }.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** Gives any warnings. */
export async function downloadPicture(title: string, toml: string, format: "svg" | "png" | "pdf"): Promise<string[]> {
  const { bytes, warnings } = await work("print", [toml, format]);
  download(title, format, new Uint8Array(bytes));
  return warnings;
}
