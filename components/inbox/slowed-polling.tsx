import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { plural } from "@/lib/util/format";

/** Shows nothing unless the rate limit has slowed one of `polled`. */
export function SlowedPolling({ polled }: { polled: { slowedMs: number | null }[] }): ReactNode {
  const minutes = Math.ceil(Math.max(0, ...polled.map(({ slowedMs }) => slowedMs ?? 0)) / 60_000);
  if (minutes === 0) return null;
  return (
    <Notice title="Polling has slowed">
      Changes on GitHub can take {plural(minutes, "minute")} to arrive, so that enough of its hourly rate limit is left
      for reviews and publishing.
    </Notice>
  );
}
