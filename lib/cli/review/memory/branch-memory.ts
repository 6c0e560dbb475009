import { messageOf } from "@/lib/app-error";
import type { EarlierReview, FinishedReview } from "@/lib/engine/review-in-memory";
import { packSnapshot, reopenSnapshot, treeOf } from "@/lib/git/kept-snapshot";
import type { LocalSource } from "@/lib/git/local-checkout";
import { currentBranch } from "@/lib/git/user-repository";
import type { ReviewReport } from "@/lib/review/report/json-report";
import { plural } from "@/lib/util/format";
import { dismissalsOnly, earlierReview, withoutStaleProofs } from "./earlier-review";
import { memoryFile, packFile, prune, readMemory, writeMemory, writeWhole, type Memory } from "./memory-file";
import { termsOf, type ReviewInputs } from "./terms";

const LIST = new Intl.ListFormat("en-GB");

export interface MemoryOptions {
  head?: string;
  staged?: boolean;
  fresh?: boolean;
  sandbox?: boolean;
}

/** CI must give the same answer on a new machine as on one that has run before. */
export function isInCi(): boolean {
  return !/^(|0|false)$/i.test(process.env.CI?.trim() ?? "");
}

/** A branch's last review. It only saves money, so a data folder that cannot be used is a note and no failure. */
export class BranchMemory {
  earlier?: EarlierReview;
  private readonly notes: string[] = [];
  private place?: { file: string; terms: Memory["terms"]; tree: string };
  private dismissals: Memory["dismissals"] = [];
  private holds = false;

  private constructor(
    private readonly local: LocalSource,
    private readonly inputs: ReviewInputs,
  ) {}

  static async open(local: LocalSource, inputs: ReviewInputs, options: MemoryOptions): Promise<BranchMemory> {
    const memory = new BranchMemory(local, inputs);
    await memory.load(options).catch((error: unknown) => memory.giveUp(error));
    return memory;
  }

  /** Keeps the review, unless any part of it was left undone. */
  async keep(review: FinishedReview): Promise<void> {
    await this.save(review).catch((error: unknown) => this.giveUp(error));
  }

  /** The report with what only the memory knows. */
  async addTo(report: ReviewReport, { store }: FinishedReview): Promise<ReviewReport> {
    const [{ since, estimate }, agentRuns] = await Promise.all([store.plan(), store.agentRuns()]);
    const remembered = this.holds && agentRuns.length === 0 && since?.touched.length === 0;
    const howMuch = remembered
      ? "This review is remembered: nothing has changed since, so no reviewer was asked."
      : `This builds on the remembered review, so the reviewers read only what is new, in ${plural(estimate.files, "file")}.`;
    const dismissed = new Set(report.findings.filter(({ status }) => status === "dismissed").map(({ id }) => id));
    return {
      ...report,
      notes: [...report.notes, ...this.notes, ...(this.holds ? [`${howMuch} --fresh starts over.`] : [])],
      memory: { remembered, dismissals: this.dismissals.filter(({ id }) => dismissed.has(id)) },
    };
  }

  private async load({ head, staged, fresh, sandbox = false }: MemoryOptions): Promise<void> {
    const { local } = this;
    const { checkout } = this.inputs;
    const [branch, terms, tree] = await Promise.all([
      head === undefined || head === "HEAD" ? currentBranch(local.repository) : `refs/heads/${head}`,
      termsOf(this.inputs),
      treeOf(local, checkout.commits.headSha),
    ]);
    // Each apart, so that no finding on code which is not staged, or not committed, stands in a review that leaves it out.
    const kind = staged ? "staged" : head === undefined ? "work tree" : "commits";
    const file = await memoryFile(local.repository, branch ?? local.repository.gitDir, kind);
    this.place = { file, terms, tree };
    const last = fresh ? null : await readMemory(file, (note) => this.notes.push(note));
    if (!last) return;

    const pack = last.packed ? packFile(file, last.commits.headSha) : null;
    const isSameChange = last.tree === tree && last.terms.base === terms.base;
    const whole = earlierReview(last, async () =>
      isSameChange ? checkout : reopenSnapshot(local, last.commits, pack),
    );
    const changed = Object.keys(terms).filter((name) => last.terms[name] !== terms[name]);
    this.dismissals = last.dismissals;
    this.holds = changed.length === 0;
    if (this.holds) {
      this.earlier = isSameChange ? whole : withoutStaleProofs(whole, sandbox);
      return;
    }
    const paths = (await checkout.changes()).flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
    this.earlier = dismissalsOnly(withoutStaleProofs(whole, false), [null, ...paths]);
    // Each commit gives what is staged another base, which is no news.
    if (!(staged && changed.includes("base")))
      this.notes.push(`Everything was read again, since the ${LIST.format(changed)} changed after the last review.`);
  }

  private async save({ store, report }: FinishedReview): Promise<void> {
    const [{ verdict }, plan, agentRuns, ledger] = await Promise.all([
      report(),
      store.plan(),
      store.agentRuns(),
      store.ledger(),
    ]);
    // What was too large for one request was asked again in parts.
    const failed = agentRuns.some(({ outcome }) => outcome?.status === "failed" && outcome.cause !== "too_large");
    if (!this.place || verdict.incomplete || failed) return;

    const { file, terms, tree } = this.place;
    const { commits } = this.inputs.checkout;
    const packed = commits.headSha !== this.local.tipSha;
    const pack = packFile(file, commits.headSha);
    if (packed) await writeWhole(pack, packSnapshot(this.local, commits.headSha));
    // Read again, as a person may have dismissed a finding while the review ran.
    const latest = (await readMemory(file, (note) => this.notes.push(note)))?.dismissals ?? this.dismissals;
    const dismissals = latest.filter(({ id }) => {
      const state = ledger.filings.find((filing) => filing.id === id)?.state;
      return state === "dismissed" || (state && this.earlier && !this.dismissals.some((it) => it.id === id));
    });
    const number = (this.earlier?.number ?? 0) + 1;
    const { walkthrough } = store;
    await writeMemory(file, {
      version: 1,
      terms,
      number,
      commits,
      tree,
      packed,
      plan,
      agentRuns,
      ledger,
      walkthrough,
      dismissals,
    });
    await prune((path) => path.startsWith(file) && path.endsWith(".pack") && path !== pack);
  }

  private giveUp(error: unknown): void {
    this.place = undefined;
    this.notes.push(`This review could not be remembered. ${messageOf(error)}`);
  }
}
