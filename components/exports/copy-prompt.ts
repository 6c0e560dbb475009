import { toast } from "sonner";
import type { Input } from "@/components/data/types";
import { fetchQuery } from "@/components/data/use-app-query";
import { saveFile } from "./save-file";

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
