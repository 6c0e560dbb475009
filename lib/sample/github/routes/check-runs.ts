import { z } from "zod";
import { signedIn } from "@/lib/sample/github/access";
import { notFound, Refusal } from "@/lib/sample/github/replies";
import { nextId, type CheckRun } from "@/lib/sample/github/state";
import { parseBody, repoRoute, type RepoExchange } from "./route";

const Update = z
  .object({
    status: z.enum(["queued", "in_progress", "completed"]).optional(),
    conclusion: z
      .enum(["action_required", "cancelled", "failure", "neutral", "success", "skipped", "timed_out"])
      .optional(),
    details_url: z.url().optional(),
    output: z.object({ title: z.string(), summary: z.string().max(65_535) }),
  })
  .refine(({ status, conclusion }) => status !== "completed" || conclusion, "a completed run needs a conclusion");
const Creation = z.object({ name: z.string(), head_sha: z.string(), external_id: z.string().default("") });

function appOf({ caller }: RepoExchange): string {
  const { kind, login } = signedIn(caller);
  if (kind !== "installation") throw new Refusal(403, "You must authenticate via a GitHub App.");
  return login.replace("[bot]", "");
}

/** A conclusion can be replaced, and never taken back. */
function apply(run: CheckRun, body: unknown): CheckRun {
  const { conclusion = run.conclusion, details_url: detailsUrl = run.detailsUrl, output } = parseBody(Update, body);
  return Object.assign(run, { conclusion, detailsUrl, ...output });
}

export const createCheckRun = repoRoute("POST", "/check-runs", ["checks", "write"], (exchange) => {
  const { repo, state, body } = exchange;
  const app = appOf(exchange);
  const { name, head_sha: sha, external_id: externalId } = parseBody(Creation, body);
  if (!repo.pulls.some(({ heads }) => heads.includes(sha))) throw new Refusal(422, `No commit found for SHA: ${sha}`);
  const blank = { conclusion: null, detailsUrl: null, title: "", summary: "" };
  const run = apply({ id: nextId(state), app, name, sha, externalId, ...blank }, body);
  repo.checkRuns.push(run);
  return Response.json({ id: run.id }, { status: 201 });
});

export const updateCheckRun = repoRoute("PATCH", "/check-runs/:id", ["checks", "write"], (exchange) => {
  const run = exchange.repo.checkRuns.find(({ id }) => String(id) === exchange.params.id);
  if (run?.app !== appOf(exchange)) throw notFound();
  return Response.json({ id: apply(run, exchange.body).id });
});
