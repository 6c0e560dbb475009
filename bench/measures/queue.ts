import assert from "node:assert";
import type { Bench } from "@/bench/bench";
import { mebibytes, seconds, times } from "@/bench/figures";
import { startPanelModel } from "@/bench/panel-model";
import { judged, judgedAtP95, type Measure, type Row } from "@/bench/row";
import { DEFECT, openPulls, reviewAll } from "@/bench/web/pull-batch";
import { startScaledOut, WORKERS } from "@/bench/web/scaled-out";
import { openWorkspace } from "@/bench/web/workspace";

const REVIEWS = 200;
const REVIEWS_PER_WORKER = 8;
const TURN_MS = 1_000;
/** The review, the cross-check and the lead. */
const TURNS = 3;
const MAX_P95_MS = 300;
const MAX_BYTES = 2 ** 30;

export const queue: Measure = {
  title: `${REVIEWS} reviews on ${WORKERS} workers`,
  async *run(bench) {
    yield* drain(bench, "10 model requests at once", { providerRequests: 10, maxRatio: 1.25 });
    // With no wait for the provider, the work of the workers and of Postgres shows in the time.
    yield* drain(bench, "16 reviews at once", { providerRequests: 100, maxRatio: 1.6 });
  },
};

interface Load {
  providerRequests: number;
  /** Of the wall time to the ideal. */
  maxRatio: number;
}

async function* drain(bench: Bench, name: string, { providerRequests, maxRatio }: Load): AsyncGenerator<Row> {
  const app = await startScaledOut(bench, {
    CONTROL_CENTER_WORKER_REVIEWS: String(REVIEWS_PER_WORKER),
    CONTROL_CENTER_PROVIDER_REQUESTS: String(providerRequests),
  });
  try {
    const model = await startPanelModel(bench, { turnMs: TURN_MS, defect: DEFECT });
    const workspace = await openWorkspace(bench, model, app);
    const pulls = await openPulls(workspace, { name: "queue", pulls: REVIEWS, files: 3, lines: 20 });
    const stopVisitor = await workspace.newVisitor(pulls.map(({ address }) => address));
    const wallMs = await reviewAll(workspace, pulls);
    const pageMs = await stopVisitor();
    const { turns, mostAtOnce } = model.load;
    assert(mostAtOnce <= providerRequests, `The provider had ${mostAtOnce} requests at once.`);

    const waves = Math.ceil(REVIEWS / (WORKERS * REVIEWS_PER_WORKER));
    const idealMs = TURN_MS * Math.max(waves * TURNS, Math.ceil(turns / providerRequests));
    const { web, worker } = app.peakBytes();
    const title = `${queue.title}, ${name}`;
    yield judged(
      `${title}: wall time`,
      `≤ ${times(maxRatio)} the ideal of ${idealMs / 1000} s`,
      `${times(wallMs / idealMs)}: ${seconds(wallMs)}`,
      wallMs <= maxRatio * idealMs,
    );
    yield judgedAtP95(`${title}: pages meanwhile`, pageMs, MAX_P95_MS);
    yield judged(
      `${title}: peak memory`,
      "< 1 GiB a process",
      `worker ${mebibytes(worker)}, web ${mebibytes(web)}`,
      Math.max(web, worker) < MAX_BYTES,
    );
  } finally {
    await app.close();
  }
}
