import { trafficChannel, type Traffic } from "@/lib/sample/github/traffic";

export interface Watch {
  /** Throws if anything since the last check departs from GitHub's schemas. */
  check(): Promise<void>;
  stop(): void;
}

/** Records the API traffic of every stand-in in this process. */
export function watchStandIns(): Watch {
  const recorded: Traffic[] = [];
  const record = (traffic: unknown): void => void recorded.push(traffic as Traffic);
  trafficChannel.subscribe(record);
  return {
    async check() {
      const lines = new Set<string>();
      for (const traffic of recorded.splice(0)) {
        for (const problem of await problemsOf(traffic)) lines.add(`${traffic.method} ${traffic.path}: ${problem}`);
      }
      if (lines.size > 0) throw new Error(["This departs from GitHub's own schemas:", ...lines].join("\n  "));
    },
    stop: () => void trafficChannel.unsubscribe(record),
  };
}

/** Each schema takes a while to load, so only a test that needs it waits for that. */
export async function problemsOf(traffic: Traffic): Promise<string[]> {
  const problems =
    traffic.path === "/api/graphql"
      ? (await import("./graphql")).graphqlProblems
      : (await import("./rest")).restProblems;
  try {
    return problems(traffic);
  } catch (error) {
    return [`it cannot be read: ${String(error)}`];
  }
}
