import { createHash } from "node:crypto";
import { LEVEL_REVIEWERS, type ReviewerRole } from "@/lib/review/levels";

export const REVIEWERS = LEVEL_REVIEWERS.balanced;

export const FAULTS = {
  process: ["kill web", "kill worker", "kill Postgres", "freeze worker"],
  model: ["model hang", "model 429", "model 5xx", "model cut"],
  read: ["GitHub read hang", "GitHub read 429", "GitHub read 5xx", "GitHub read cut"],
  write: [
    "GitHub write hang, not stored",
    "GitHub write hang, stored",
    "GitHub write 429",
    "GitHub write 5xx, not stored",
    "GitHub write 5xx, stored",
    "GitHub write cut, not stored",
    "GitHub write cut, stored",
  ],
  git: ["git fetch 429", "git fetch 5xx", "git fetch cut"],
} as const;

export type Family = keyof typeof FAULTS;
export type FaultKind<Of extends Family = Family> = (typeof FAULTS)[Of][number];
export const FAULT_KINDS: FaultKind[] = Object.values(FAULTS).flat();

export interface PlannedReview {
  /** Counts from 1. The pull request adds the file `change-<number>.js`. */
  number: number;
  /**
   * - `findings`: each reviewer files one, and a peer confirms it.
   * - `retried`: the same, but the model refuses `role` until a person presses Retry.
   * - `clean`: nobody finds anything, so it is Ship.
   * - `doomed`: the same, but the model refuses `role` for good.
   */
  story: (typeof STORIES)[number];
  /** Whose request a model fault strikes, and in which turn. */
  role: ReviewerRole;
  turn: number;
  /** When a process fault strikes: while a request of this task, or the write to GitHub, awaits its answer. */
  moment: "review" | "cross_check" | "consolidate" | "publish";
  /** A read fault awaits the web server's first read, or the worker's last before it publishes. */
  readBy: "web" | "worker";
  faults: { [Of in Family]?: FaultKind<Of> };
}

/** Enough for every kind of fault to find a review. */
export const FEWEST_REVIEWS = 10;
/** Every kind is dealt once in so many reviews. */
const ROUND = 25;
const STORIES = ["findings", "clean", "retried", "findings", "doomed"] as const;

/** Of these, a review gets at most one, so that their waits pass side by side. */
const isSlow = (kind: FaultKind): boolean => /kill|freeze|hang/.test(kind);

export function planReviews(seed: number, count: number): PlannedReview[] {
  let draws = 0;
  const random = (): number => createHash("sha256").update(`${seed} ${draws++}`).digest().readUInt32BE();
  const pick = <Item>(items: readonly Item[]): Item => items[random() % items.length] as Item;

  const firstStory = random();
  const reviews = Array.from({ length: count }, (_, index): PlannedReview => ({
    number: index + 1,
    story: STORIES[(firstStory + index) % STORIES.length] ?? "findings",
    role: pick(REVIEWERS),
    turn: pick([1, 2]),
    moment: "review",
    readBy: "web",
    faults: {},
  }));

  const cards = Object.entries(FAULTS).flatMap(([family, kinds]) =>
    kinds.map((kind) => [family as Family, kind] as const),
  );
  const rounds = Math.max(1, Math.floor(count / ROUND));
  for (let round = 0; round < rounds; round++) {
    const players = reviews.filter((_, index) => Math.floor((index * rounds) / count) === round);
    for (const player of players) player.readBy = round % 2 === 0 ? "web" : "worker";
    // Model faults first, since the fewest reviews can take them.
    for (const [family, kind] of cards.toSorted(([a], [b]) => Number(b === "model") - Number(a === "model"))) {
      const open = players.filter((player) => accepts(player, family, kind));
      if (open.length > 0) Object.assign(pick(open).faults, { [family]: kind });
    }
  }
  for (const review of reviews) review.moment = pick(momentsOf(review));
  return reviews;
}

function accepts({ story, faults }: PlannedReview, family: Family, kind: FaultKind): boolean {
  if (faults[family] || (family === "model" && (story === "doomed" || story === "retried"))) return false;
  return !isSlow(kind) || !Object.values(faults).some(isSlow);
}

function momentsOf({ story, faults }: PlannedReview): PlannedReview["moment"][] {
  const moments: PlannedReview["moment"][] = ["review", "review", "consolidate"];
  if (story === "findings") moments.push("cross_check");
  if (!faults.write) moments.push("publish", "publish");
  return moments;
}

export const hasFindings = ({ story }: PlannedReview): boolean => story === "findings" || story === "retried";

/** A finding's title names its true author and pull request, and an opinion's reason its true author. */
export const titleOf = (role: string, number: number): string => `Seen by ${role} in change ${number}`;
export const reasonOf = (role: string): string => `Checked by ${role}.`;
