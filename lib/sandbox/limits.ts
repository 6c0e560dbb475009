import { env } from "@/lib/config/env";
import type { SandboxRun } from "@/lib/ports/sandbox";

export const MEGABYTE = 1024 * 1024;
export const MAX_COLLECTED_MB = 256;

export type Limit = NonNullable<SandboxRun["limit"]>;

export interface SandboxLimits {
  seconds: number;
  memoryBytes: number;
  /** Threads count, as they do for the kernel. */
  processes: number;
  diskBytes: number;
  outputBytes: number;
}

export function sandboxLimits(): SandboxLimits {
  return {
    seconds: env("CONTROL_CENTER_SANDBOX_SECONDS"),
    memoryBytes: env("CONTROL_CENTER_SANDBOX_MEMORY_MB") * MEGABYTE,
    processes: env("CONTROL_CENTER_SANDBOX_PROCESSES"),
    diskBytes: env("CONTROL_CENTER_SANDBOX_DISK_MB") * MEGABYTE,
    outputBytes: env("CONTROL_CENTER_SANDBOX_OUTPUT_MB") * MEGABYTE,
  };
}
