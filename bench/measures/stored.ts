import assert from "node:assert";
import { count, median, repeat, seconds } from "@/bench/figures";
import { judgedAtP95, type Measure, type Row } from "@/bench/row";
import type { ApiClient } from "@/bench/web/api-client";
import { FINDINGS, OPEN_PULLS, openFullWorkspace, PULLS } from "@/bench/web/full-workspace";
import { db } from "@/lib/db/client";
import type { PullAddress } from "@/lib/services/pulls/find-pull";

const MAX_P95_MS = 200;
const REQUESTS = 200;
const WARM_UP_REQUESTS = 10;
const SEARCHES = ["", "checkout", "service-1 area-3", "@author-7"];
const PERIODS = { "30d": "30 days", all: "all time" } as const;

interface ReviewedPull {
  address: PullAddress;
  title: string;
  findings: number;
}

export const stored: Measure = {
  title: `${count(PULLS)} pull requests and ${count(FINDINGS)} findings stored`,
  async *run(bench) {
    const client = await (await openFullWorkspace(bench)).newClient();
    yield await timeRequests("the inbox's page", () => openInbox(client));
    yield await timeRequests("a search of the inbox", (index) =>
      searchInbox(client, SEARCHES[index % SEARCHES.length]),
    );
    const pulls = await reviewedPulls(WARM_UP_REQUESTS + REQUESTS);
    yield await timeRequests("a review's page, then its findings", (index) => openReview(client, pulls[index]));

    for (const period of ["30d", "all"] as const) {
      const load = async (): Promise<void> => assert((await client.query("getInsights", { period })).times.total.timed);
      const result = seconds(median(await repeat(bench.slowRuns, () => time(load))));
      yield { measure: `${stored.title}: Insights, ${PERIODS[period]}`, target: "", result, status: "measured" };
    }
  },
};

async function time(request: () => Promise<void>): Promise<number> {
  const start = performance.now();
  await request();
  return performance.now() - start;
}

async function timeRequests(subject: string, request: (index: number) => Promise<void>): Promise<Row> {
  const all = await repeat(WARM_UP_REQUESTS + REQUESTS, (index) => time(() => request(index)));
  return judgedAtP95(`${stored.title}: ${subject}`, all.slice(WARM_UP_REQUESTS), MAX_P95_MS);
}

/** The server renders the rows, so the page needs no query to show them. */
async function openInbox(client: ApiClient): Promise<void> {
  const links = (await client.html("")).match(/<a [^>]*\/pr\/stored\//g) ?? [];
  assert(links.length >= 50, `The inbox shows only ${links.length} rows.`);
}

async function searchInbox(client: ApiClient, search?: string): Promise<void> {
  const { groups, openCount } = await client.query("getInbox", { search });
  assert(groups.length > 0 && openCount >= OPEN_PULLS, `The search for "${search}" found nothing.`);
}

async function openReview(client: ApiClient, pull?: ReviewedPull): Promise<void> {
  assert(pull, "Too few pull requests have a review.");
  const { owner, repo, number } = pull.address;
  assert(
    (await client.html(`/pr/${owner}/${repo}/${number}/review`)).includes(pull.title),
    "The page lacks its title.",
  );
  assert.equal((await client.query("getReview", pull.address))?.ledger.filings.length, pull.findings);
}

/** Orders by a hash of the title, so that the choice does not depend on a review's size, age or repository. */
function reviewedPulls(limit: number): Promise<ReviewedPull[]> {
  return db().$queryRaw`
    SELECT json_build_object('owner', r.owner, 'repo', r.name, 'number', p.number) AS address, p.title,
      (SELECT count(*)::int FROM "Filing" WHERE "spaceId" = s.id) AS findings
    FROM "Space" s JOIN "PullRequest" p ON p.id = s."pullRequestId" JOIN "Repository" r ON r.id = p."repositoryId"
    WHERE r.owner = 'stored' ORDER BY md5(p.title) LIMIT ${limit}`;
}
