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

/** A branch has a memory for each, so that no finding on code that a review leaves out can stand in it. */
const KINDS = ["work tree", "staged", "commits"];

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
  /** Those of `dismissals` that come from another kind of review of this branch. */
  private borrowed: Memory["dismissals"] = [];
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
    const fileOf = (kind: string): Promise<string> =>
      memoryFile(local.repository, branch ?? local.repository.gitDir, kind);
    const own = staged ? "staged" : head === undefined ? "work tree" : "commits";
    const file = await fileOf(own);
    this.place = { file, terms, tree };
    if (fresh) return;

    const isSameChange = (last: Memory): boolean => last.tree === tree && last.terms.base === terms.base;
    const open = (from: string, last: Memory): EarlierReview => {
      const pack = last.packed ? packFile(from, last.commits.headSha) : null;
      return earlierReview(last, async () =>
        isSameChange(last) ? checkout : reopenSnapshot(local, last.commits, pack),
      );
    };
    const last = await this.read(file);
    const changed = last ? Object.keys(terms).filter((name) => last.terms[name] !== terms[name]) : [];
    if (last && changed.length === 0) {
      this.holds = true;
      this.dismissals = last.dismissals;
      this.earlier = isSameChange(last) ? open(file, last) : withoutStaleProofs(open(file, last), sandbox);
      return;
    }
    // Each commit gives what is staged another base, which is no news.
    if (last && !(staged && changed.includes("base")))
      this.notes.push(`Everything was read again, since the ${LIST.format(changed)} changed after the last review.`);

    // What was dismissed in the work tree should not stop its commit either.
    const paths = (await checkout.changes()).flatMap(({ path, previousPath }) => [path, previousPath ?? path]);
    for (const kind of new Set([own, ...KINDS])) {
      const from = await fileOf(kind);
      const other = kind === own ? last : await this.read(from);
      if (!other) continue;
      this.earlier = dismissalsOnly(withoutStaleProofs(open(from, other), false), [null, ...paths]);
      if (!this.earlier) continue;
      this.dismissals = other.dismissals;
      this.borrowed = kind === own ? [] : other.dismissals;
      return;
    }
  }

  private read(file: string): Promise<Memory | null> {
    return readMemory(file, (note) => this.notes.push(note));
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
    const stored = (await this.read(file))?.dismissals ?? this.dismissals;
    const latest = [...new Map([...this.borrowed, ...stored].map((it) => [it.id, it])).values()];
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
