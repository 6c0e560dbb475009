import { useState } from "react";
import { toast } from "sonner";
import { messageOf } from "@/lib/app-error";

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
