import { mkdtempSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

export interface BenchOptions {
  clones?: string;
  peer?: string;
  runs: number;
}

/** Thrown when a measure needs something that the user must supply. The message says how to supply it. */
export class Skipped extends Error {}

/** What the measures of one run share. */
export class Bench {
  private readonly scratch = mkdtempSync(path.join(tmpdir(), "control-center-bench-"));
  private readonly shared = new Map<string, Promise<unknown>>();
  private readonly closers: (() => unknown)[] = [() => rm(this.scratch, { recursive: true, force: true })];

  constructor(readonly options: BenchOptions) {}

  /** For measures that spend their time waiting for a slow model, and so vary little. */
  get slowRuns(): number {
    return Math.ceil(this.options.runs / 2);
  }

  newFolder(): string {
    return mkdtempSync(this.scratch + path.sep);
  }

  /** Sets something up when the first measure needs it. */
  once<T>(key: string, make: () => Promise<T>): Promise<T> {
    if (!this.shared.has(key)) this.shared.set(key, make());
    return this.shared.get(key) as Promise<T>;
  }

  closeLater<T extends { close(): unknown }>(resource: T): T {
    this.closers.push(() => resource.close());
    return resource;
  }

  async close(): Promise<void> {
    for (let close = this.closers.pop(); close; close = this.closers.pop()) await close();
  }
}

/** `npm run` moves to the package's folder, and a path is meant from where it was typed. */
export function typedPath(typed: string): string {
  return path.resolve(process.env.INIT_CWD ?? ".", typed);
}
