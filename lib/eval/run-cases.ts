import pLimit from "p-limit";
import { AppError } from "@/lib/app-error";
import type { Case } from "./cases";
import { foregoneJudgement, judgeCase } from "./judge";
import type { CaseContext } from "./lone-agent";
import type { CaseReview, Judgement } from "./records";
import type { ResultFolder } from "./result-folder";
import { reviewCase, type Contender } from "./review-case";

type Named = Pick<Contender, "name">;

export interface Evaluation<Participant extends Named = Named> {
  cases: Case[];
  setups: (Contender & Participant)[];
  /** Null: review only. */
  judge: Participant | null;
  results: Pick<ResultFolder, "review" | "judgement"> | null;
  /** Gives `work` the case's checkout, and the model of that set-up or judge. */
  withCase<Result>(
    testCase: Case,
    participant: Participant,
    work: (context: CaseContext) => Promise<Result>,
  ): Promise<Result>;
  parallel: number;
  signal: AbortSignal;
  onProgress(testCase: Case, setup: Contender, news: string): void;
}

/** One case under one set-up. */
export type Trial = { case: Case; setup: string } & (
  | { status: "scored"; review: CaseReview; judgement: Judgement }
  | { status: "not_judged"; review: CaseReview }
  | { status: "judge_failed"; review: CaseReview; failure: string }
  | { status: "review_incomplete"; review: CaseReview | null; failure: string }
);

/** A case that fails is a result like any other, and the rest go on. */
export async function runCases<Participant extends Named = Named>(
  evaluation: Evaluation<Participant>,
): Promise<Trial[]> {
  const { cases, setups, parallel, onProgress } = evaluation;
  const limit = pLimit(parallel);
  const trials = cases.flatMap((testCase) =>
    setups.map((setup) =>
      limit(async () => {
        const trial = await runTrial(evaluation, testCase, setup);
        onProgress(testCase, setup, "failure" in trial ? `failed: ${trial.failure}` : "done");
        return trial;
      }),
    ),
  );
  // Even when one throws, the others must get to store their results and remove their checkouts.
  await Promise.allSettled(trials);
  return Promise.all(trials);
}

async function runTrial(evaluation: Evaluation, testCase: Case, setup: Contender): Promise<Trial> {
  const { judge, signal } = evaluation;
  signal.throwIfAborted();
  const trial = { case: testCase, setup: setup.name };
  const expected = (error: unknown): AppError => {
    signal.throwIfAborted();
    if (error instanceof AppError) return error;
    throw error;
  };

  const review = await obtainReview(evaluation, testCase, setup).catch(expected);
  if (review instanceof AppError)
    return { ...trial, status: "review_incomplete", review: null, failure: review.message };
  if (review.failure !== null) return { ...trial, status: "review_incomplete", review, failure: review.failure };
  if (!judge) return { ...trial, status: "not_judged", review };

  const judgement = await obtainJudgement(evaluation, testCase, setup, review, judge).catch(expected);
  if (judgement instanceof AppError) return { ...trial, status: "judge_failed", review, failure: judgement.message };
  return { ...trial, status: "scored", review, judgement };
}

/** An incomplete review is stored to be read, but never reused. */
async function obtainReview(evaluation: Evaluation, testCase: Case, setup: Contender): Promise<CaseReview> {
  const slot = evaluation.results?.review(testCase, setup.name);
  const stored = await slot?.read();
  const reusable = stored?.failure === null;
  evaluation.onProgress(testCase, setup, reusable ? "using the stored review" : "reviewing");
  if (reusable) return stored;
  const review = await evaluation.withCase(testCase, setup, (context) => reviewCase(context, setup));
  await slot?.write(review);
  return review;
}

async function obtainJudgement(
  evaluation: Evaluation,
  testCase: Case,
  setup: Contender,
  review: CaseReview,
  judge: Named,
): Promise<Judgement> {
  const slot = evaluation.results?.judgement(testCase, setup.name, review, judge.name);
  const known = foregoneJudgement(testCase.bugs, review.findings) ?? (await slot?.read());
  if (known) return known;
  evaluation.onProgress(testCase, setup, "judging");
  const judgement = await evaluation.withCase(testCase, judge, (context) =>
    judgeCase(context, testCase.bugs, review.findings),
  );
  await slot?.write(judgement);
  return judgement;
}
