import type { z } from "zod";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import { PASS_STATUS } from "@/lib/db/pass-status";
import type { InboxGroup } from "@/lib/review/inbox";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import { verdictSchema } from "@/lib/review/verdict";

const rowVerdictSchema = verdictSchema.pick({ outcome: true, incomplete: true, counts: true }).nullable();

export interface InboxRow {
  id: string;
  owner: string;
  repo: string;
  number: number;
  title: string;
  author: string;
  draft: boolean;
  group: InboxGroup;
  status: PassStatus | null;
  verdict: z.infer<typeof rowVerdictSchema>;
  /** Why the review failed, or why its publication was refused. */
  problem: string | null;
  /** When it began to wait in this group. */
  since: string;
}

export interface PlacedPull {
  id: string;
  number: number;
  group: InboxGroup;
  /** In milliseconds since 1970. */
  since: number;
}

type Details = Omit<InboxRow, "group" | "since" | "verdict"> & { verdict: unknown; coverage: string | null };

/** In the order given. */
export async function loadRows(pulls: PlacedPull[]): Promise<InboxRow[]> {
  const found = await queryManyRows<Details>(
    db(),
    Prisma.sql`
      SELECT pr.id, r.owner, r.name AS repo, pr.number, pr.title, pr.author, pr.draft, ${PASS_STATUS} AS status,
        CASE WHEN p."publishState" IS NULL THEN (SELECT problem FROM "Run" WHERE id = p."runId" AND status = 'failed')
          ELSE p."publishProblem" END AS problem,
        nullif(p.verdict, 'null') - 'reasons' AS verdict,
        jsonb_path_query_first(p.verdict, '$.reasons[*] ? (@.axis == "coverage").text') AS coverage
      FROM "PullRequest" pr
      JOIN "Repository" r ON r.id = pr."repositoryId"
      LEFT JOIN "Space" s ON s."pullRequestId" = pr.id
      LEFT JOIN "Pass" p ON p.id = s."activePassId"
      WHERE pr.id = ANY(${pulls.map(({ id }) => id)})`,
  );
  const byId = new Map(found.map((details) => [details.id, details]));
  return pulls.flatMap((pull) => {
    const details = byId.get(pull.id);
    return details ? toRow(pull, details) : [];
  });
}

function toRow({ group, since }: PlacedPull, { coverage, ...row }: Details): InboxRow {
  const verdict = row.status && hasVerdict(row.status) ? rowVerdictSchema.parse(row.verdict) : null;
  const problem = row.problem ?? (group === "failed" && verdict ? coverage : null);
  return { ...row, group, verdict, problem, since: new Date(since).toISOString() };
}
