"use client";

import { GitCompareArrows } from "lucide-react";
import { memo, useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuLabel, MenuRadioGroup, MenuRadioItem, MenuSeparator } from "@/components/ui/menu";
import type { ShownCommits } from "@/lib/services/reviews/diff-source";
import { shortSha } from "@/lib/util/format";
import { useComparison } from "./use-comparison";

export const CompareMenu = memo(function CompareMenu({ headSha, since }: ShownCommits): ReactNode {
  const [open, setOpen] = useState(false);
  useShortcut("compare", () => setOpen(true));
  const label = !since
    ? "All changes"
    : since === "parent"
      ? `Commit ${shortSha(headSha)}`
      : `Since ${shortSha(since)}`;
  const trigger = (
    <Button size="sm" aria-label={`Compare: ${label}`}>
      <GitCompareArrows aria-hidden />
      {label}
      <ShortcutKeys id="compare" className="-mr-1 max-sm:hidden" />
    </Button>
  );
  return (
    <Menu trigger={trigger} open={open} onOpenChange={setOpen} align="start">
      <Choices />
    </Menu>
  );
});

/** Mounted only while the menu is open, so the tab waits for none of these queries. */
function Choices(): ReactNode {
  const { address, pull, earlierPass } = usePull();
  const { choice, choose } = useComparison();
  const reviewed = useAppQuery("getLastReviewedCommit", address);
  const passes = useAppQuery("listPasses", address);
  const commits = useAppQuery("getCommits", { ...address, headSha: pull.headSha }, { live: false });

  const item = (value: string | null, label: string, sha: string, pass: number | null = null): ReactNode => (
    <MenuRadioItem key={label + sha} value={value ?? ""} textValue={label} onSelect={() => choose(value, pass)}>
      <span className="truncate">{label}</span> <span className="font-mono text-xs text-muted">{shortSha(sha)}</span>
    </MenuRadioItem>
  );
  const all = passes.data ?? [];
  const shown = all.find(({ number }) => number === (earlierPass ?? pull.pass?.number));
  const isBehind = earlierPass !== null || (!!pull.pass?.opened && pull.pass.stale);
  const betweenPasses = all.flatMap(({ number, headSha }, index) => {
    const before = all[index + 1];
    if (!before || before.headSha === headSha) return [];
    const label = `From pass ${before.number} to pass ${number}`;
    return item(`${before.headSha}..${headSha}`, label, headSha, index === 0 ? null : number);
  });
  const [latest] = all;
  const problem = passes.error ?? reviewed.error ?? commits.error;
  return (
    <MenuRadioGroup value={choice ?? ""}>
      {item(isBehind ? "head" : null, "All changes", pull.headSha)}
      {reviewed.data && reviewed.data !== pull.headSha ? (
        item(`${reviewed.data}..head`, "Since my last review", reviewed.data)
      ) : (
        <MenuItem disabled>
          {reviewed.data
            ? "No push since my last review"
            : reviewed.data === null
              ? "You have not reviewed this yet"
              : "Since my last review"}
        </MenuItem>
      )}
      {isBehind && shown && item(null, `As pass ${shown.number} read it`, shown.headSha, earlierPass)}
      {latest &&
        latest.headSha !== pull.headSha &&
        item(`${latest.headSha}..head`, `Since pass ${latest.number}`, latest.headSha)}
      {betweenPasses}
      <MenuSeparator />
      <MenuLabel>{commits.isPending ? "Loading the commits…" : "One commit"}</MenuLabel>
      {commits.data?.map(({ sha, subject }) => item(sha, subject, sha))}
      {problem && (
        <MenuItem disabled className="h-auto py-1.5 *:whitespace-normal">
          {problem.message}
        </MenuItem>
      )}
    </MenuRadioGroup>
  );
}
