import type { Bucket, Endorsement, Filing, Opinion } from "./finding";

export interface Consensus {
  bucket: Bucket;
  confirmations: Endorsement[];
  disputes: Endorsement[];
}

/**
 * Who stands behind one defect. Filings by different authors confirm each other; what an author says about a defect
 * that they filed counts for nothing.
 *
 * @param filings the defect's filings, with the one that it is shown as first
 * @param opinions on any of those filings, oldest first
 */
export function consensusOf(filings: [Filing, ...Filing[]], opinions: Opinion[]): Consensus {
  if (filings.length === 1 && opinions.length === 0) return { bucket: "unconfirmed", confirmations: [], disputes: [] };
  const authors = new Map(filings.map(({ author }) => [author.id, author]));
  const latest = new Map(opinions.map((opinion) => [opinion.author.id, opinion]));
  const byPeers = (stance: Opinion["stance"]): Endorsement[] =>
    [...latest.values()]
      .filter((opinion) => opinion.stance === stance && !authors.has(opinion.author.id))
      .map(({ filingId, stance, ...endorsement }) => endorsement)
      .sort((a, b) => (a.author.id < b.author.id ? -1 : 1));

  const coAuthors = [...authors.values()].filter(({ id }) => id !== filings[0].author.id);
  const confirmations = [
    ...coAuthors.map((author) => ({ author, reason: "Found the same defect independently." })),
    ...byPeers("confirm"),
  ];
  const disputes = byPeers("dispute");
  if (confirmations.length > 0) return { bucket: "consensus", confirmations, disputes };
  return { bucket: disputes.length > 0 ? "disputed" : "unconfirmed", confirmations, disputes };
}
