import { clip } from "@/lib/agents/prompts/clip";
import { describeChange } from "@/lib/agents/prompts/describe-change";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import type { AgentContext, StartAgent } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import { db } from "@/lib/db/client";
import type { Checkout } from "@/lib/ports/checkout";
import type { ReplaySession } from "@/lib/ports/replay";
import { verifyFix } from "@/lib/replay/verify-fix";
import { byPath } from "@/lib/review/diff";
import type { Finding } from "@/lib/review/finding";
import { checkoutOfPass } from "@/lib/services/checkouts";
import { refreshPull } from "@/lib/services/pulls/refresh-pull";
import { checkoutOfNewestHead } from "./load-trace";
import { stale, type Settlement } from "./settle";

export async function verifyAtNewestHead(
  id: string,
  passId: string,
  finding: Finding,
  session: ReplaySession,
  context: AgentContext,
  start: StartAgent,
): Promise<Settlement> {
  const { pullRequestId } = await db().space.findFirstOrThrow({ where: { passes: { some: { id: passId } } } });
  const checkout = await checkoutOfNewestHead(pullRequestId);
  const { headSha } = checkout.commits;
  // Pinned, so that a conversation which is carried on after a crash is never about two commits.
  await db().replay.updateMany({ where: { id, headSha: null }, data: { headSha } });
  const filedIn = await db().pass.findFirstOrThrow({
    where: { placements: { some: { filingId: finding.id } } },
    orderBy: { number: "asc" },
    select: { id: true },
  });
  const touched = await touchedBetween(await checkoutOfPass(filedIn.id), checkout);
  const change = [
    describeChange({ ...context.settings, files: byPath(await checkout.changes()) }, []),
    `Since the finding was filed, the author has changed these files:\n${untrusted("paths", clip([...touched].join("\n"), 8_000))}`,
  ].join("\n\n");
  const reader = {
    start,
    settings: context.settings,
    change,
    touched,
    tools: readTools(checkout),
  };
  const verification = await verifyFix(finding, { session, checkout, signal: context.signal }, reader);

  const pinned = await db().replay.findUniqueOrThrow({ where: { id } });
  // Also for `settle`, which goes by the stored head.
  const now = await refreshPull(pullRequestId);
  return pinned.headSha === headSha ? verification : stale(now.headSha);
}

async function touchedBetween(earlier: Checkout, later: Checkout): Promise<Set<string>> {
  const paths = new Set([...(await earlier.changes()), ...(await later.changes())].map(({ path }) => path));
  for (const path of paths)
    if ((await earlier.contentId(path, "head")) === (await later.contentId(path, "head"))) paths.delete(path);
  return paths;
}
