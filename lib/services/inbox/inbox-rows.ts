import type { z } from "zod";
import { db } from "@/lib/db/client";
import { Prisma } from "@/lib/db/generated/client";
import { queryManyRows } from "@/lib/db/many-rows";
import { PASS_STATUS } from "@/lib/db/pass-status";
import { standingSchema, type Standing } from "@/lib/review/conversation-digest";
import type { InboxGroup, Stage } from "@/lib/review/inbox";
import { hasVerdict, type PassStatus } from "@/lib/review/pass";
import type { TurnReason } from "@/lib/review/turn";
import { verdictSchema } from "@/lib/review/verdict";

const rowVerdictSchema = verdictSchema.pick({ outcome: true, incomplete: true, counts: true }).nullable();

export interface InboxRow extends Omit<PlacedPull, "since"> {
  owner: string;
  repo: string;
  title: string;
  author: string;
  draft: boolean;
  /** The people and teams whose review is requested. */
  waitsFor: string[];
  /** Null until its conversation has been read. */
  standing: Standing | null;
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
  stage: Stage;
  /** Why it is the reader's turn. */
  reasons: TurnReason[];
  /** The keys of its other reasons, which they have marked done. */
  doneKeys: string[];
  /** In milliseconds since 1970. */
  since: number;
}

type Details = Omit<InboxRow, keyof PlacedPull | "verdict" | "standing"> & {
  id: string;
  verdict: unknown;
  standing: unknown;
  coverage: string | null;
};

/** In the order given. */
export async function loadRows(pulls: PlacedPull[]): Promise<InboxRow[]> {
  const found = await queryManyRows<Details>(
    db(),
    Prisma.sql`
      SELECT pr.id, r.owner, r.name AS repo, pr.title, pr.author, pr.draft, ${PASS_STATUS} AS status,
        pr."requestedReviewers" || pr."requestedTeams" AS "waitsFor", c.digest -> 'standing' AS standing,
        CASE WHEN p."publishState" IS NULL THEN (SELECT problem FROM "Run" WHERE id = p."runId" AND status = 'failed')
          ELSE p."publishProblem" END AS problem,
        nullif(p.verdict, 'null') - 'reasons' AS verdict,
        jsonb_path_query_first(p.verdict, '$.reasons[*] ? (@.axis == "coverage").text') AS coverage
      FROM "PullRequest" pr
      JOIN "Repository" r ON r.id = pr."repositoryId"
      LEFT JOIN "ConversationDigest" c ON c."pullRequestId" = pr.id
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

function toRow({ since, ...placed }: PlacedPull, { coverage, ...row }: Details): InboxRow {
  const verdict = row.status && hasVerdict(row.status) ? rowVerdictSchema.parse(row.verdict) : null;
  const problem = row.problem ?? (placed.stage === "failed" && verdict ? coverage : null);
  const standing = standingSchema.nullable().parse(row.standing);
  return { ...row, ...placed, verdict, standing, problem, since: new Date(since).toISOString() };
}
