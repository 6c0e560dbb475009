import {
  claimSchema,
  findingEditSchema,
  leadRankSchema,
  pastSchema,
  raisedInSchema,
  type Author,
  type Filing,
  type Fold,
  type Opinion,
} from "@/lib/review/finding";
import { linesSchema } from "@/lib/review/ledger-schema";
import { speakingThrough } from "@/lib/review/outside-agent";
import { proofSchema } from "@/lib/review/replay/proof";
import type { Transaction } from "./client";
import { Prisma, type Filing as StoredFiling, type Placement } from "./generated/client";
import { queryManyRows } from "./many-rows";

/** Of the `Actor` named `a`. */
const AUTHOR_COLUMNS = Prisma.sql`a.id AS "authorId", a.kind AS "authorKind", a.name AS "authorName"`;

interface AuthorRow {
  authorId: string;
  authorKind: Author["kind"];
  authorName: string;
  viaToken: string | null;
}

interface FilingRow
  extends AuthorRow, Omit<StoredFiling, "spaceId" | "model" | "createdAt">, Omit<Placement, "filingId" | "passId"> {
  ruleText: string;
}

interface OpinionRow extends AuthorRow, Pick<Opinion, "filingId" | "stance" | "reason"> {
  correction: string | null;
  priority: string | null;
}

interface FilingFilter {
  passId: string;
  /** Only what this agent filed on this file, or on no file. */
  by?: { agent: string; path: string | null };
  /** Only these findings and their duplicates. */
  findingIds?: string[];
}

/** Oldest first. */
export async function loadFilings(tx: Transaction, { passId, by, findingIds }: FilingFilter): Promise<Filing[]> {
  const byAgent =
    by && Prisma.sql`AND a.kind = 'agent' AND a.key = ${by.agent} AND p.path IS NOT DISTINCT FROM ${by.path}`;
  const among = findingIds && Prisma.sql`AND (f.id = ANY(${findingIds}) OR f."mergedIntoId" = ANY(${findingIds}))`;
  const rows = await queryManyRows<FilingRow>(
    tx,
    Prisma.sql`
      SELECT f.id, f.kind, f.priority, f.category, f.title, f.body, f.confidence, f.state, f."dismissReason", f.edit,
        f."mergedIntoId", f."onUnchangedCode", f."foldedByRuleId", rule.text AS "ruleText", f.proof, f."viaToken",
        f.trail, f."raisedIn", f."leadRank",
        ${AUTHOR_COLUMNS}, p.path, p.side, p."startLine", p."endLine", p."originalCode", p."suggestedCode", p.past
      FROM "Placement" p
      JOIN "Filing" f ON f.id = p."filingId"
      JOIN "Actor" a ON a.id = f."authorId"
      LEFT JOIN "LearnedRule" rule ON rule.id = f."foldedByRuleId"
      WHERE p."passId" = ${passId} ${byAgent ?? Prisma.empty} ${among ?? Prisma.empty}
      ORDER BY f."createdAt", f.id`,
  );
  return rows.map(filingOf);
}

/** On the filings of a pass, or on those named, in whichever pass they were given. Oldest first. */
export async function loadOpinions(tx: Transaction, passId: string, filingIds?: string[]): Promise<Opinion[]> {
  // Given a join and a large pass, Postgres would rather read every opinion that it has.
  const ids = filingIds ?? Prisma.sql`ARRAY(SELECT "filingId" FROM "Placement" WHERE "passId" = ${passId})`;
  const rows = await queryManyRows<OpinionRow>(
    tx,
    Prisma.sql`
      SELECT o."filingId", o.stance, o.reason, o.correction, o.priority, o."viaToken", ${AUTHOR_COLUMNS}
      FROM "Opinion" o JOIN "Actor" a ON a.id = o."actorId"
      WHERE o."filingId" = ANY(${ids})
      ORDER BY o.sequence`,
  );
  return rows.map((row) => ({
    filingId: row.filingId,
    author: authorOf(row),
    stance: row.stance,
    reason: row.reason,
    ...(row.correction !== null && { correction: row.correction }),
    ...(row.priority !== null && { priority: claimSchema.shape.priority.parse(row.priority) }),
  }));
}

function filingOf(row: FilingRow): Filing {
  // Listed one by one: spreading them takes longer than the query.
  const { kind, priority, category, title, body, confidence } = claimSchema.parse(row);
  return {
    kind,
    priority,
    category,
    title,
    body,
    confidence,
    id: row.id,
    author: authorOf(row),
    state: row.state,
    dismissReason: row.dismissReason ?? undefined,
    mergedInto: row.mergedIntoId,
    edit: row.edit === null ? null : findingEditSchema.parse(row.edit),
    path: row.path,
    lines: row.side === null ? null : linesSchema.parse({ side: row.side, start: row.startLine, end: row.endLine }),
    originalCode: row.originalCode,
    suggestedCode: row.suggestedCode,
    past: row.past === null ? null : pastSchema.parse(row.past),
    fold: foldOf(row),
    trail: row.trail,
    raisedIn: row.raisedIn === null ? undefined : raisedInSchema.parse(row.raisedIn),
    leadRank: row.leadRank === null ? undefined : leadRankSchema.parse(row.leadRank),
    proof: row.proof === null ? undefined : proofSchema.parse(row.proof),
  };
}

function authorOf({ authorId, authorKind, authorName, viaToken }: AuthorRow): Author {
  return speakingThrough({ id: authorId, kind: authorKind, name: authorName }, viaToken);
}

function foldOf({ foldedByRuleId, ruleText, onUnchangedCode }: FilingRow): Fold | null {
  if (foldedByRuleId) return { by: "rule", ruleId: foldedByRuleId, text: ruleText };
  return onUnchangedCode ? { by: "unchanged_code" } : null;
}
