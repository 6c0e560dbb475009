"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import type { Interval } from "@/lib/review/insights/period";
import { plural } from "@/lib/review/plural";
import type { VerdictTimes } from "@/lib/services/insights/verdict-times";
import { formatDuration } from "./figures";

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const LINE = { strokeWidth: 2, isAnimationActive: false, legendType: "plainline" } as const;
const TOOLTIP = { background: "var(--color-raised)", borderColor: "var(--color-line-strong)", borderRadius: 6 };

/** For the eye only: the card around it has the same numbers as a table. */
export function VerdictTimeChart({
  points,
  interval,
}: {
  points: VerdictTimes["series"];
  interval: Interval;
}): ReactNode {
  const data = points.map((point) => ({ ...point, time: Date.parse(point.start) }));
  const dates = new Intl.DateTimeFormat("en-US", {
    timeZone: "UTC",
    month: "short",
    ...(interval === "month" ? { year: "numeric" } : { day: "numeric" }),
  });
  const describe = (time: number): string =>
    `${dates.format(time)}: ${plural(data.find((point) => point.time === time)?.timed ?? 0, "review")}`;
  return (
    <LineChart responsive width="100%" height="100%" data={data} accessibilityLayer={false}>
      <CartesianGrid vertical={false} stroke="var(--color-line)" />
      <XAxis
        {...AXIS}
        dataKey="time"
        type="number"
        domain={["dataMin", "dataMax"]}
        ticks={data.map(({ time }) => time)}
        tickFormatter={(time: number) => dates.format(time)}
        minTickGap={32}
        padding={{ left: 16, right: 16 }}
      />
      <YAxis
        {...AXIS}
        width="auto"
        allowDecimals={false}
        tickFormatter={(seconds: number) => formatDuration(seconds).replace(" ", "\u00a0")}
      />
      <Tooltip
        isAnimationActive={false}
        contentStyle={TOOLTIP}
        cursor={{ stroke: "var(--color-line-strong)" }}
        labelFormatter={(time) => describe(Number(time))}
        formatter={(seconds) => formatDuration(Number(seconds))}
      />
      <Legend align="right" verticalAlign="top" height={28} />
      <Line
        {...LINE}
        name="Median"
        dataKey="median"
        stroke="var(--color-accent)"
        dot={{ r: 2, fill: "var(--color-accent)" }}
      />
      <Line
        {...LINE}
        name="p90"
        dataKey="p90"
        stroke="var(--color-muted)"
        strokeDasharray="4 4"
        dot={{ r: 2, fill: "var(--color-muted)", strokeDasharray: "none" }}
      />
    </LineChart>
  );
}
