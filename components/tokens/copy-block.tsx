"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { toast } from "sonner";
import { Button } from "@/components/ui/button";

export function CopyBlock({ caption, text }: { caption: string; text: string }): ReactNode {
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      toast("Copied");
    } catch {
      toast.error("The browser did not allow copying. Select the text instead.");
    }
  }

  return (
    <figure aria-label={caption} className="rounded-md border bg-subtle">
      <figcaption className="flex items-center justify-between gap-2 border-b py-1 pr-1 pl-3 text-xs text-muted">
        {caption}
        <Button variant="ghost" size="sm" onClick={copy}>
          <Copy aria-hidden />
          Copy
        </Button>
      </figcaption>
      <pre className="px-3 py-2 font-mono text-xs/5 break-all whitespace-pre-wrap">{text}</pre>
    </figure>
  );
}
