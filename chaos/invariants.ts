import type { Evidence, Sighting } from "./evidence";
import { hasFindings, reasonOf, REVIEWERS, titleOf } from "./plan";

/** Gives the causes for which a review breaks an invariant. */
type Checker = (evidence: Evidence) => string[];

const repeatsIn = (items: string[]): string[] => items.filter((item, index) => items.indexOf(item) < index);
const titlesOf = ({ plan }: Evidence): string[] =>
  hasFindings(plan) ? REVIEWERS.map((role) => titleOf(role, plan.number)) : [];

const lostOrStuck: Checker = (evidence) => {
  const { plan, awaited, sightings, published } = evidence;
  const failed = sightings.find(({ status }) => status === "failed" || status === "cancelled");
  if (failed) return [`It ended as ${failed.status}: ${failed.problem}`];
  const last = sightings.at(-1);
  if (awaited !== null || !last) return [`It was left waiting for ${awaited}`];

  const causes = published.length === 0 ? ["It is shown as published, and is not on GitHub."] : [];
  if (last.pass !== 1) causes.push(`It was started once, and has ${last.pass} passes.`);
  if (plan.story === "doomed") return causes;
  if (last.verdict?.incomplete !== false) causes.push(`It ended incomplete. ${last.unread.join(" ")}`);
  else if (plan.story === "clean" && last.verdict.outcome !== "ship")
    causes.push(`Nothing was found, and its verdict is ${last.verdict.outcome}.`);
  for (const title of titlesOf(evidence)) {
    if (!last.filings.some((filing) => filing.title === title)) causes.push(`"${title}" is not shown.`);
    else if (published[0]?.comments.every((text) => !text.includes(title))) causes.push(`"${title}" is not on GitHub.`);
  }
  return causes;
};

const findings: Checker = (evidence) => {
  const inSighting = ({ filings, opinions }: Sighting): string[] => [
    ...repeatsIn(filings.map(({ title }) => title)).map((title) => `"${title}" is shown twice.`),
    ...filings
      .filter(({ title, author }) => title !== titleOf(author, evidence.plan.number))
      .map(({ title, author }) => `"${title}" is shown here, as ${author}'s.`),
    ...repeatsIn(opinions.map(({ title, author }) => `${author} confirms "${title}" twice.`)),
    ...opinions
      .filter(({ author, reason }) => reason !== reasonOf(author))
      .map(({ author, reason }) => `"${reason}" is shown as ${author}'s.`),
  ];
  const onGitHub = evidence.published.flatMap(({ comments }) => {
    const titles = comments.map((text) => titlesOf(evidence).find((title) => text.includes(title)) ?? "");
    return [
      ...repeatsIn(titles.filter(Boolean)).map((title) => `"${title}" is in two comments of one review.`),
      ...(titles.includes("") ? ["A comment on GitHub is none of its findings."] : []),
    ];
  });
  return [...evidence.sightings.flatMap(inSighting), ...onGitHub];
};

/** Of the requests for one turn, only the last may have its reply recorded. This holds a woken worker to it too. */
const repeatedCalls: Checker = ({ calls }) =>
  calls
    .filter(({ turn, recorded }, index) => recorded && calls.slice(index + 1).some((later) => later.turn === turn))
    .map(({ turn }) => `A reply to "${turn}" is recorded, and it was asked for again.`);

const publishedTwice: Checker = ({ published: { length } }) => (length > 1 ? [`GitHub has ${length} reviews.`] : []);

const falseShip: Checker = ({ plan, sightings, published }) => [
  ...sightings.flatMap(({ verdict, finished }) => {
    const missing = REVIEWERS.filter((role) => !finished.includes(role)).join(", ");
    if (verdict?.outcome === "ship" && (missing || verdict.incomplete))
      return `It was shown as Ship while ${missing || "a reviewer"} had not finished.`;
    return missing && verdict?.incomplete === false
      ? `It was shown as complete while ${missing} had not finished.`
      : [];
  }),
  ...(plan.story !== "clean" && published.some(({ event, body }) => event === "APPROVE" || /^## .*: Ship/.test(body))
    ? ["It was published as Ship."]
    : []),
];

export const INVARIANTS = {
  "No review is lost or stuck": lostOrStuck,
  "No finding is duplicated or given to the wrong reviewer": findings,
  "No recorded model call is repeated": repeatedCalls,
  "No review is published twice": publishedTwice,
  "No incomplete review is shown as Ship": falseShip,
} satisfies Record<string, Checker>;

export interface Violation {
  invariant: string;
  /** Null where it concerns the run as a whole. */
  review: number | null;
  cause: string;
}

export function violationsIn(evidence: Evidence): Violation[] {
  return Object.entries(INVARIANTS).flatMap(([invariant, check]) =>
    [...new Set(check(evidence))].map((cause) => ({ invariant, review: evidence.plan.number, cause })),
  );
}
