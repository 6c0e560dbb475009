import type { Finding } from "@/lib/review/finding";
import { alreadySaid, type Remark } from "./already-said";
import { isAmong, type Ids } from "./history";

/** Why a finding starts unticked. */
export type Hold =
  { why: "already_said"; author: string; url: string } | { why: "rule" | "unchanged_code" | "held_back_earlier" };

export function holdOf(finding: Finding, remarks: Remark[], heldBackIds: Ids): Hold | null {
  const remark = alreadySaid(finding, remarks);
  if (remark) return { why: "already_said", author: remark.author, url: remark.htmlUrl };
  if (finding.fold) return { why: finding.fold.by };
  return isAmong(finding, heldBackIds) ? { why: "held_back_earlier" } : null;
}
