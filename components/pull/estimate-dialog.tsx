"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { settingsHref } from "@/components/links";
import { labelOf, tokenCount } from "@/components/review/labels";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Dialog } from "@/components/ui/dialog";
import { FactList, type Fact } from "@/components/ui/fact-list";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryError } from "@/components/ui/query-error";
import { SegmentedControl } from "@/components/ui/segmented-control";
import { Spinner } from "@/components/ui/spinner";
import type { PullSize } from "@/lib/github/types";
import { budgetOutlook, roundedTokens } from "@/lib/review/cost/estimate";
import { formatCost } from "@/lib/review/cost/prices";
import { LEVELS, type Level } from "@/lib/review/levels";
import type { Scope } from "@/lib/review/run-settings";
import type { ReviewEstimate } from "@/lib/services/reviews/estimate-review";
import { plural } from "@/lib/util/format";

const LEVEL_OPTIONS = LEVELS.map((value) => ({ value, label: labelOf(value) }));

interface EstimateDialogProps {
  pullRequestId: string;
  scope: Scope;
  size: PullSize;
  starting: boolean;
  /** With no level when the person left it as it was. */
  onStart(level: Level | undefined): void;
  onClose(): void;
}

export function EstimateDialog({
  pullRequestId,
  scope,
  size,
  starting,
  onStart,
  onClose,
}: EstimateDialogProps): ReactNode {
  const [level, setLevel] = useState<Level>();
  const query = useAppQuery(
    "estimateReview",
    { pullRequestId, level, scope },
    { live: false, gcTime: 0, placeholderData: keepPreviousData },
  );
  const footer = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <Button
        variant="primary"
        loading={starting}
        disabled={query.error?.code === "too_large"}
        onClick={() => onStart(level)}
      >
        Start review
      </Button>
    </>
  );
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title="This is a large pull request"
      description={`It changes ${plural(size.lines, "line")} in ${plural(size.files, "file")}. Nothing is spent until you start the review.`}
      footer={footer}
      className="flex flex-col gap-4"
    >
      <SegmentedControl<Level>
        label="Review level"
        value={level ?? query.data?.level ?? null}
        options={LEVEL_OPTIONS}
        onChange={setLevel}
      />
      <QueryError query={query} />
      {query.isPending && (
        <p role="status" className="flex h-40 items-center justify-center gap-2 text-muted">
          <Spinner /> Fetching the change to estimate it…
        </p>
      )}
      {query.data && (
        <div
          aria-busy={query.isPlaceholderData}
          className={cn("flex flex-col gap-4", query.isPlaceholderData && "opacity-50")}
        >
          <Figures {...query.data} />
          <BudgetWarning {...query.data} />
        </div>
      )}
    </Dialog>
  );
}

function Figures({ estimate, budget, pricesDate }: ReviewEstimate): ReactNode {
  const { files, skipped, groups, reviewers, tokens, cost } = estimate;
  const costBudget = budget.cost === null ? "" : ` or ${formatCost(budget.cost)}`;
  const facts: Fact[] = [
    [
      "To read",
      `${plural(files, "file")} in ${plural(groups, "group")}${skipped > 0 ? `; ${skipped} more skipped` : ""}`,
    ],
    ["Reviewers", reviewers.join(", ")],
    ["Tokens", `About ${roundedTokens(tokens.low)} to ${roundedTokens(tokens.high)}`],
    [
      "Cost",
      cost
        ? `${formatCost(cost.low)} to ${formatCost(cost.high)}, at the prices of ${pricesDate}`
        : "Unknown: a model has no price",
    ],
    ["Budget", tokenCount(budget.tokens) + costBudget],
  ];
  return (
    <>
      <FactList facts={facts} className="tabular-nums" />
      <p className="text-xs/4.5 text-muted">
        From every agent answering at once, to each exploring for six turns. Caching lowers both ends; cross-checks come
        on top.
      </p>
    </>
  );
}

function BudgetWarning({ estimate, budget }: ReviewEstimate): ReactNode {
  const workspace = useWorkspace();
  const outlook = budgetOutlook(estimate, budget);
  if (outlook === "enough") return null;
  return (
    <Notice
      tone={outlook === "short" ? "warning" : "info"}
      title={outlook === "short" ? "The budget does not cover this estimate" : "The budget may run out"}
    >
      The riskiest files are read first, and you can continue with the rest afterwards. The budget is part of the{" "}
      <Link href={settingsHref(workspace)} className="link">
        workspace policy
      </Link>
      .
    </Notice>
  );
}
