const HOUR_MS = 3_600_000;
const PULLS_PER_PAGE = 100;

/** Requests an hour that polling may spend, of GitHub's 60 and 5,000. The rest is left for reviewing. */
const BUDGET = { anonymous: 20, signedIn: 2_000 };

export interface Polled {
  watched: boolean;
  openPulls: number;
  /** A missing repository costs extra requests, since it is also looked up by its name and by its id. */
  failing?: boolean;
}

/** The time between two rounds over these repositories: `wishedMs`, or more if that would overspend the rate limit. */
export function pollIntervalMs(repositories: Polled[], anonymous: boolean, wishedMs: number): number {
  const requests = repositories.reduce(
    (sum, repository) => sum + requestsFor(repository, anonymous) + (repository.failing ? 2 : 0),
    0,
  );
  return Math.max(wishedMs, (requests * HOUR_MS) / (anonymous ? BUDGET.anonymous : BUDGET.signedIn));
}

/** An unchanged list is free only to a caller who is signed in. */
function requestsFor({ watched, openPulls }: Polled, anonymous: boolean): number {
  if (!watched) return openPulls;
  return anonymous ? Math.floor(openPulls / PULLS_PER_PAGE) + 1 : 0;
}
