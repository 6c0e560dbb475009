import { MAX_BATCH_SIZE } from "@/lib/services/query-batch";
import type { Result } from "@/lib/services/result";

export type Ask = (name: string, input: unknown) => Promise<Result<unknown>>;

interface Batch {
  queries: { name: string; input: unknown }[];
  answer: Promise<Result<Result<unknown>[]>>;
}

/** Queries that are asked in the same tick share one request, one look at the session, and so one render. */
export function createBatcher(workspace: string): Ask {
  let open: Batch | undefined;

  async function send(queries: Batch["queries"]): Batch["answer"] {
    await Promise.resolve();
    open = undefined;
    const path = `/api/w/${encodeURIComponent(workspace)}/queries`;
    return (await fetch(path, { method: "POST", body: JSON.stringify(queries) })).json();
  }

  return async (name, input) => {
    if (!open || open.queries.length === MAX_BATCH_SIZE) {
      const queries: Batch["queries"] = [];
      open = { queries, answer: send(queries) };
    }
    const position = open.queries.push({ name, input }) - 1;
    const answer = await open.answer;
    return answer.ok ? (answer.data[position] as Result<unknown>) : answer;
  };
}
