import { groupBy } from "@/lib/util/collections";
import { consensusOf } from "./consensus";
import {
  FINDING_SIDE,
  OBJECTION_SIDE,
  OFFER_SIDE,
  disputeEntry,
  disputeKey,
  findClashes,
  offerEntry,
  ratingEntry,
  type Clash,
  type Disagreement,
} from "./disagreement";
import {
  isSerious,
  weightiestPost,
  type Filing,
  type Finding,
  type FindingEdit,
  type LeadRank,
  type Ledger,
  type Opinion,
  type Place,
  type Ruling,
} from "./finding";
import { foldOf } from "./fold";
import type { Level } from "./levels";
import { rankFindings } from "./ranking";
import { setsRating, strictestFirst } from "./rating";
import { strongestProof } from "./replay/proof";

export interface Findings {
  /** By rank. */
  findings: Finding[];
  /** Settled ones included. */
  disagreements: Disagreement[];
}

/** Folds what was said into what people see. */
export function deriveFindings({ filings, opinions, rulings }: Ledger, level: Level): Findings {
  const filingById = new Map(filings.map((filing) => [filing.id, filing]));
  const rootOf = (filing: Filing): Filing => filingById.get(filing.mergedInto ?? filing.id) ?? filing;
  const rulingByKey = new Map(rulings.map((ruling) => [ruling.key, ruling]));
  const opinionsByRoot = groupBy(opinions, ({ filingId }) => filingById.get(filingId)?.mergedInto ?? filingId);

  const clashes = findClashes(filings.filter((filing) => rootOf(filing).state === "open"));
  const overruledBy = overrulings(clashes, rulingByKey);
  const disagreements = clashes.map((clash) => {
    const isEdited = [clash.stricter, clash.milder].some((filing) => setsRating(rootOf(filing).edit));
    return ratingEntry(clash, rulingByKey.get(clash.key) ?? null, isEdited);
  });

  const findings: Finding[] = [];
  for (const [root, members] of groupBy(filings, rootOf)) {
    const { finding, offers } = mergeFilings(
      root,
      members,
      opinionsByRoot.get(root.id) ?? [],
      overruledBy,
      rulingByKey,
    );
    if (root.state === "open") disagreements.push(...offers);
    const contested = finding.bucket === "disputed" && finding.status === "open" && isSerious(finding);
    const entry = contested ? disputeEntry(finding, rulingByKey.get(disputeKey(root.id)) ?? null) : null;
    if (entry) disagreements.push(entry);
    findings.push(entry?.ruling ? applyDisputeRuling(finding, entry.ruling) : finding);
  }
  return inOrder({ findings, disagreements }, level);
}

/** Ranks the findings, and may reorder the lists that it is given. */
export function inOrder({ findings, disagreements }: Findings, level: Level): Findings {
  return {
    findings: rankFindings(findings.sort(worstFirst), level),
    disagreements: disagreements.sort((a, b) => (a.key < b.key ? -1 : 1)),
  };
}

/** For each filing that a person ruled too strict, the mildest filing that they sided with. */
function overrulings(clashes: Clash[], rulingByKey: Map<string, Ruling>): Map<string, Filing> {
  const overruledBy = new Map<string, Filing>();
  // Clashes come with the mildest of their milder sides last.
  for (const { key, stricter, milder } of clashes) {
    if (rulingByKey.get(key)?.sideId === milder.id) overruledBy.set(stricter.id, milder);
  }
  return overruledBy;
}

function mergeFilings(
  root: Filing,
  members: Filing[],
  opinions: Opinion[],
  overruledBy: Map<string, Filing>,
  rulingByKey: Map<string, Ruling>,
): { finding: Finding; offers: Disagreement[] } {
  const rated = members.map((filing): Filing => {
    const milder = overruledBy.get(filing.id);
    return milder ? { ...filing, kind: milder.kind, priority: milder.priority, confidence: milder.confidence } : filing;
  });
  const overruled = ({ id }: Filing): number => Number(overruledBy.has(id));
  const [face = root, ...others] = rated.sort(
    (a, b) => strictestFirst(a, b) || overruled(a) - overruled(b) || worstFirst(a, b),
  );
  const { bucket, confirmations, disputes } = consensusOf([face, ...others], opinions);
  const offers = confirmations.flatMap((each) => offerEntry(face, each, rulingByKey, setsRating(root.edit)) ?? []);
  const taken = offers.flatMap(({ sides, ruling }) =>
    sides.filter(({ id }) => id === OFFER_SIDE && id === ruling?.sideId),
  )[0];
  const { kind, priority, category, title, body, confidence, path, lines, originalCode, suggestedCode, author } =
    root.edit || taken
      ? { ...face, ...taken?.rating, ...root.edit, ...editedPlace(root.edit, [face, ...others]) }
      : face;
  const fold = foldOf({ kind, priority, category, title, body, confidence }, members);
  const codeChanged = members.some(({ past }) => past?.codeChanged);
  const unplaced = root.edit?.suggestedCode === suggestedCode ? undefined : root.edit?.suggestedCode;
  const outdatedSuggestion =
    unplaced ??
    (root.past?.outdatedSuggestion === undefined
      ? members.find(({ past }) => past?.outdatedSuggestion !== undefined)
      : root
    )?.past?.outdatedSuggestion;
  const openStatus = bucket === "consensus" ? "consensus-ready" : "open";
  // No spreads: this runs for each of thousands of findings, and they would take most of its time.
  const finding: Finding = {
    id: root.id,
    author,
    kind,
    priority,
    category,
    title,
    body,
    confidence,
    path,
    lines,
    originalCode,
    suggestedCode,
    bucket,
    confirmations,
    disputes,
    status: root.state === "open" ? openStatus : root.state,
    past: root.past ? { ...root.past, codeChanged, outdatedSuggestion } : null,
    fold,
    proof: strongestProof(members.map(({ proof }) => proof)),
    unreviewedFixSha: root.unreviewedFixSha,
    // It depends on the other findings, so `rankFindings` sets it.
    upFront: false,
    leadRank: priority === face.priority ? bestLeadRank(members) : undefined,
    trail: face.trail ?? [],
    raisedIn: weightiestPost([face, ...others].map(({ raisedIn }) => raisedIn)),
    filings: members.toSorted(worstFirst),
    edit: root.edit,
  };
  return { finding, offers };
}

/** A person's suggestion keeps the finding on the lines that it was written for. If no filing is on them, it is not offered. */
function editedPlace(edit: FindingEdit | null, filings: [Filing, ...Filing[]]): Partial<Place> {
  if (edit?.suggestedCode == null || edit.suggestedFor === undefined) return {};
  const fitting = filings.find(({ originalCode }) => originalCode === edit.suggestedFor);
  if (!fitting) return { suggestedCode: filings[0].suggestedCode };
  return { path: fitting.path, lines: fitting.lines, originalCode: fitting.originalCode };
}

function bestLeadRank(filings: Filing[]): LeadRank | undefined {
  return filings.flatMap(({ leadRank }) => leadRank ?? []).sort((a, b) => a.position - b.position)[0];
}

function applyDisputeRuling(finding: Finding, { sideId, by }: Ruling): Finding {
  if (sideId === OBJECTION_SIDE) return { ...finding, status: "dismissed" };
  const ownFinding = finding.filings.some(({ author }) => author.id === by.id);
  if (sideId !== FINDING_SIDE || ownFinding) return finding;
  const confirmations = [{ author: by, reason: "Sided with the finding against the objection." }];
  return { ...finding, bucket: "consensus", status: "consensus-ready", confirmations };
}

function worstFirst(a: Filing | Finding, b: Filing | Finding): number {
  return (
    strictestFirst(a, b) ||
    compareText(a.path ?? "", b.path ?? "") ||
    (a.lines?.start ?? 0) - (b.lines?.start ?? 0) ||
    compareText(a.author.name, b.author.name) ||
    compareText(a.title, b.title) ||
    compareText(a.id, b.id)
  );
}

function compareText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}
