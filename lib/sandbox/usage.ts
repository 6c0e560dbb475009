import { readdirSync, readFileSync } from "node:fs";
import { groupBy } from "@/lib/util/collections";

export interface Usage {
  memoryBytes: number;
  threads: number;
}

/**
 * Measures all processes below one. Limits on address space would stop Node and Chromium, which reserve far more than
 * they use, and a cgroup is not to be had without privileges. No process can leave the tree, since the sandbox's first
 * process adopts orphans.
 */
export function measureUsage(root: number): Usage {
  const processes = readdirSync("/proc")
    .filter((name) => /^\d+$/.test(name))
    .map((pid) => ({ pid, status: readStatus(pid) }));
  const byParent = groupBy(processes, ({ status }) => String(field(status, "PPid")));
  const members = new Set(byParent.get(String(root)));
  for (const { pid } of members) for (const child of byParent.get(pid) ?? []) members.add(child);

  const total = (name: string): number => [...members].reduce((sum, { status }) => sum + field(status, name), 0);
  return { memoryBytes: (total("RssAnon") + total("RssShmem") + total("VmSwap")) * 1024, threads: total("Threads") };
}

/** Empty for a process that has ended. */
function readStatus(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/status`, "latin1");
  } catch {
    return "";
  }
}

function field(status: string, name: string): number {
  return Number(new RegExp(`^${name}:\\s+(\\d+)`, "m").exec(status)?.[1] ?? 0);
}
