// Why a pull request waits for one person. Times are in milliseconds since 1970.

/** What one person has said on the host. */
export type Voice = {
  review: { at: number; sha: string | null } | null;
  /** Their latest review, comment or reply. */
  spokeAt: number;
  /** The author's latest post in a thread that they took part in, or under the pull request after their review. */
  answeredAt: number | null;
};

/** All that ties one person to one pull request. */
export interface Involvement {
  isAuthor: boolean;
  /** The standing requests for their review: by name, or of a team of theirs. */
  requests: { team: string | null; at: number }[];
  voice: Voice | null;
  /** The latest review that they published from here. The host may know it only as the App's. */
  published: { at: number; sha: string | null } | null;
  /** The author's latest post under the pull request, or in a thread of a review that was published from here. */
  appAnsweredAt: number | null;
  /** Names the latest pass and its attempt, if they asked for it. */
  askedPass: string | null;
  /** The keys of the reasons that they have marked done. */
  done: string[];
}

export interface TurnReason {
  kind: "requested" | "replied" | "pushed" | "ready" | "failed";
  /** The team through which their review is requested. */
  team?: string;
  since: number;
  /** Changes when the same thing happens anew, so that what was marked done comes back. */
  key: string;
}

interface Facts {
  headSha: string;
  updatedAt: number;
  /** How the latest pass ended, if that leaves something to do. */
  ended: { as: "ready" | "failed"; at: number } | null;
}

/** It includes those that were marked done. */
export function reasonsFor(person: Involvement, { headSha, updatedAt, ended }: Facts): TurnReason[] {
  const { voice, published, askedPass } = person;
  const reasons: TurnReason[] = [];
  if (!person.isAuthor) {
    // The host keeps a request that was answered through the App.
    const open = person.requests.filter(({ at }) => at > (published?.at ?? 0));
    for (const { team, at } of open.sort((a, b) => Number(a.team !== null) - Number(b.team !== null)))
      reasons.push({ kind: "requested", ...(team && { team }), since: at, key: `requested ${team ?? ""} ${at}` });

    const answeredAt = Math.max(voice?.answeredAt ?? 0, (published && person.appAnsweredAt) ?? 0);
    if (answeredAt > Math.max(voice?.spokeAt ?? 0, published?.at ?? 0))
      reasons.push({ kind: "replied", since: answeredAt, key: `replied ${answeredAt}` });

    const reviewed = [voice?.review, published?.sha ? published : null].flatMap((review) => review ?? []);
    if (reviewed.length > 0 && reviewed.every(({ sha }) => sha !== headSha))
      reasons.push({ kind: "pushed", since: updatedAt, key: `pushed ${headSha}` });
  }
  if (askedPass && ended) reasons.push({ kind: ended.as, since: ended.at, key: `${ended.as} ${askedPass}` });
  return reasons;
}
