"use client";

import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { Fold } from "@/components/ui/fold";
import { Skeleton } from "@/components/ui/skeleton";
import type { VerdictTimes } from "@/lib/services/insights/verdict-times";
import { plural } from "@/lib/util/format";
import { BarTable, type Column } from "./bar-table";
import { formatCount, formatDuration } from "./figures";

const Chart = dynamic(async () => (await import("./verdict-time-chart")).VerdictTimeChart, {
  ssr: false,
  loading: () => <Skeleton className="h-full" />,
});

const COLUMNS: Column<VerdictTimes["series"][number]>[] = [
  { heading: "Reviews", text: ({ timed }) => formatCount(timed) },
  {
    heading: "Median",
    text: ({ median }) => formatDuration(median),
    bar: { fill: "bg-accent", size: ({ median }) => median ?? 0 },
  },
  { heading: "p90", text: ({ p90 }) => formatDuration(p90) },
];

export function VerdictTimeCard({ times: { total, interval, series } }: { times: VerdictTimes }): ReactNode {
  const points = series.filter(({ timed }) => timed > 0);
  const untimed = total.passes - total.timed;
  const leftOut = untimed > 0 ? ` Leaves out ${plural(untimed, "unfinished, incomplete or retried review")}.` : "";
  return (
    <Card title="Time to verdict" description={`From the request to the verdict, by ${interval} (UTC).${leftOut}`}>
      {points.length > 0 && (
        <div aria-hidden className="mb-3 h-60">
          <Chart points={points} interval={interval} />
        </div>
      )}
      <Fold summary="Show the numbers">
        <BarTable
          subject={interval === "day" ? "Day" : `The ${interval} from`}
          rows={points}
          nameOf={({ start }) => start}
          columns={COLUMNS}
          empty="No review was complete at its first attempt."
        />
      </Fold>
    </Card>
  );
}
