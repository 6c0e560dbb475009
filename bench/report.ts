import os from "node:os";
import { git } from "@/lib/git/git-process";
import type { Row } from "./row";

export interface Report {
  machine: string;
  runs: number;
  rows: Row[];
}

export async function describeMachine(): Promise<string> {
  return [
    `${os.availableParallelism()} cores of ${os.cpus()[0]?.model.trim()}`,
    `${Math.round(os.totalmem() / 2 ** 30)} GiB`,
    `${os.type()} ${os.arch()}`,
    `Node ${process.versions.node}`,
    (await git({ cwd: "." }, ["--version"])).replace("version ", "").trim(),
    `load average ${os.loadavg()[0]?.toFixed(1)} at the start`,
  ].join(", ");
}

export function markdownReport({ machine, runs, rows }: Report): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [
    `${machine}; \`--runs ${runs}\`.`,
    "",
    line(["Measure", "Target", "Result", "Status"]),
    line(["---", "---", "---", "---"]),
    ...rows.map(({ measure, target, result, status }) => line([measure, target, result, status])),
  ].join("\n");
}
