"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { FileButton } from "@/components/ui/file-button";
import { plural } from "@/lib/util/format";

export function UploadSarif({ passId }: { passId: string }): ReactNode {
  const upload = useCommand("uploadSarif", {
    onSuccess: ({ tools, results, kept }) =>
      toast.success(
        tools.length > 0
          ? `${tools.join(", ")}: ${kept} of ${plural(results, "result")} listed as findings`
          : "The log holds no linter's run",
      ),
  });
  if (!useCan("review")) return null;
  return (
    <FileButton
      size="sm"
      label="Upload SARIF"
      accept=".sarif,.json"
      maxMegabytes={10}
      loading={upload.isPending}
      onRead={({ name, text }) => upload.mutate({ passId, name, sarif: text })}
    />
  );
}
