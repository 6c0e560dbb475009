"use client";

import type { ReactNode } from "react";
import { CartesianGrid, Legend, Line, LineChart, Tooltip, XAxis, YAxis } from "recharts";
import type { Interval } from "@/lib/review/insights/period";
import type { VerdictTimes } from "@/lib/services/insights/verdict-times";
import { plural } from "@/lib/util/format";
import { formatDuration } from "./figures";

const AXIS = { tickLine: false, axisLine: false, tick: { fill: "var(--color-muted)", fontSize: 12 } };
const LINE = { strokeWidth: 2, isAnimationActive: false, legendType: "plainline" } as const;
const TOOLTIP = { background: "var(--color-raised)", borderColor: "var(--color-line-strong)", borderRadius: 6 };

const CLOCK_STEPS = [1, 2, 5, 15, 30, 60, 120, 300, 600, 900, 1800];
const MAX_STEPS = 5;

/** Ticks at durations that are round in minutes or hours. The library would choose round numbers of seconds. */
function durationTicks(longest: number): number[] {
  const step = CLOCK_STEPS.find((each) => each * MAX_STEPS >= longest) ?? 3600 * Math.ceil(longest / MAX_STEPS / 3600);
  return Array.from({ length: Math.floor(longest / step) + 2 }, (_, index) => index * step);
}

/** Purely visual: the card around it has the same numbers as a table. */
export function VerdictTimeChart({
  points,
  interval,
}: {
  points: VerdictTimes["series"];
  interval: Interval;
}): ReactNode {
  const data = points.map((point) => ({ ...point, time: Date.parse(point.start) }));
  const ticks = durationTicks(Math.max(...points.map(({ p90 }) => p90 ?? 0)));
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
        ticks={ticks}
        domain={[0, Math.max(...ticks)]}
        tickFormatter={(seconds: number) => formatDuration(seconds).replace(" ", "\u00a0")}
      />
      <Tooltip
        isAnimationActive={false}
        separator=" "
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
