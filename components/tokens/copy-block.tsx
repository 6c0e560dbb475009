"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";

export function CopyBlock({ caption, text }: { caption: string; text: string }): ReactNode {
  return (
    <figure aria-label={caption} className="rounded-md border bg-subtle">
      <figcaption className="flex items-center justify-between gap-2 border-b py-1 pr-1 pl-3 text-xs text-muted">
        {caption}
        <Button variant="ghost" size="sm" onClick={() => copyText(text)}>
          <Copy aria-hidden />
          Copy
        </Button>
      </figcaption>
      <pre className="px-3 py-2 font-mono text-xs/5 break-all whitespace-pre-wrap">{text}</pre>
    </figure>
  );
}
