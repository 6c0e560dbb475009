import { useState } from "react";
import { toast } from "sonner";
import type { Input } from "@/components/data/types";
import { fetchQuery } from "@/components/data/use-app-query";
import { messageOf } from "@/lib/app-error";
import type { ExportFile } from "@/lib/review/report/export-file";

interface Exporter {
  pending: boolean;
  /** Starts `work` at once, while the browser still knows that a person asked for it. A failure is shown as a toast. */
  run(work: () => Promise<void>): void;
}

export function useExport(): Exporter {
  const [pending, setPending] = useState(false);
  return {
    pending,
    run(work) {
      setPending(true);
      work()
        .catch((error: unknown) => toast.error(messageOf(error)))
        .finally(() => setPending(false));
    },
  };
}

/** How long the blob URL stays valid. A browser may read it only after the user has chosen a folder. */
const KEEP_ADDRESS_MS = 60_000;

export function saveFile({ name, text }: ExportFile): void {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_ADDRESS_MS);
}

export async function copyPrompt(workspace: string, input: Input<"exportPrompt">): Promise<void> {
  const prompt = fetchQuery(workspace, "exportPrompt", input);
  try {
    // Safari allows a write only during the click itself, so the clipboard is handed a promise.
    const text = prompt.then(({ text }) => new Blob([text], { type: "text/plain" }));
    await Promise.all([text, navigator.clipboard.write([new ClipboardItem({ "text/plain": text })])]);
    toast.success("Prompt copied");
  } catch {
    // A page that is served over plain HTTP from another machine has no clipboard.
    saveFile(await prompt);
    toast.info("The browser refused to copy, so the prompt was downloaded.");
  }
}
