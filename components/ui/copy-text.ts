import { toast } from "sonner";

export async function copyText(text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    toast("Copied");
  } catch {
    toast.error("The browser did not allow copying. Select the text instead.");
  }
}
