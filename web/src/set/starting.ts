import { go } from "../shell/route";
import { Slot } from "../storage/slot";

export function blankDraft(variant: string): string {
  return `# Draw on the board, or type here.\nextends = "${variant}"\n`;
}

export function startDraft(text: string): void {
  const slot = new Slot("draft");
  slot.write({ text, title: "Untitled", note: "", isListed: true });
  go("set", slot.name);
}
