import { z } from "zod";
import type { ReviewEvent } from "@/lib/github/types";
import type { TriggerRule } from "@/lib/review/pipelines/trigger";
import { shortSha } from "@/lib/util/format";
import { inWords, policyChanges, priceChanges } from "./describe-settings";

const text = z.string().catch("");
const dataSchema = z.object({
  passId: text,
  pullRequestId: text,
  title: text,
  token: text,
  text,
  part: text,
  on: z.boolean().catch(false),
  name: text,
  kind: text,
  role: text,
  level: text,
  login: text,
  state: text,
  reason: text,
  note: text,
  outcome: text,
  event: text,
  headSha: text,
  organization: text,
  repository: text,
  number: z.number().catch(0),
  edit: z.unknown().optional(),
  sideId: z.unknown().optional(),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});
export type EventData = z.infer<typeof dataSchema>;

/** Rows outlive the code that wrote them, so whatever is missing or of another type reads as empty. */
export function readEventData(data: unknown): EventData {
  return dataSchema.safeParse(data).data ?? dataSchema.parse({});
}

type Facts = EventData & { subjectId: string };

/** What was done, alone or with the free text that says why. */
type Phrase = string | [act: string, said: string];

const finding = ({ title }: Facts): string => (title ? `“${title}”` : "a finding");
const fix = (it: Facts): string => `a fix of ${finding(it)}${it.number > 1 ? ` and ${it.number - 1} more` : ""}`;
const thread = ({ name, repository, number, login }: Facts): string =>
  `a thread on ${name} in ${repository}#${number}, as @${login}`;
const checked = ({ name, title, number }: Facts): string =>
  `“${title}”${number > 1 ? ` and ${number - 1} more` : ""} on the ${inWords(name)} axis`;
const started = (it: Facts): string =>
  `started ${it.on ? "a dry run of " : ""}the pipeline ${it.name}${it.kind && `, by a trigger${firing(it)}`}`;
const gate = ({ name, headSha }: Facts): string =>
  `${headSha ? shortSha(headSha) : "the commit"} in the pipeline ${name}`;
const PANELS: Record<string, string> = { jury: "the jury", braintrust: "the braintrust", advisor: "an advisor" };
const panel = ({ kind, title }: Facts): string => `${PANELS[kind] ?? "the lead"} on “${title}”`;
const role = (name: unknown): string => `${name === "admin" ? "an" : "a"} ${name}`;
const connection = ({ kind, name }: Facts): string =>
  kind === "github" ? "the GitHub connection" : `the model connection${name && name !== "default" ? ` “${name}”` : ""}`;

function admission({ kind, name }: Facts): string {
  if (kind === "sign_in") return `a sign-in link for ${name}`;
  if (kind === "link") return "an invitation link";
  return kind === "login" ? `an invitation for @${name}` : `an invitation for the organization ${name}`;
}

const TRIGGERS: Record<string, string> = {
  opened: "when a pull request is opened",
  ready: "when a pull request is ready for review",
  pushed: "when a pull request is pushed to",
  labelled: "when a pull request is labelled",
  merged: "when a pull request is merged",
  cron: "on a schedule",
} satisfies Record<TriggerRule["event"], string>;

const firing = ({ kind }: Facts): string => (Object.hasOwn(TRIGGERS, kind) ? ` that fires ${TRIGGERS[kind]}` : "");

const SENT_AS: Record<string, string> = {
  APPROVE: "an approval",
  REQUEST_CHANGES: "a request for changes",
  COMMENT: "a comment",
} satisfies Record<ReviewEvent, string>;

function review({ outcome, login }: Facts): string {
  const what = outcome ? `the ${outcome.charAt(0).toUpperCase()}${outcome.slice(1)} review` : "their own review";
  return login ? `${what} (signed @${login})` : what;
}

/** `reason` holds what a person acknowledged before they approved. */
function publicationStarted(it: Facts): Phrase {
  if (it.reason) return [`asked to publish ${review(it)} as an approval, in spite of this`, it.reason];
  return `asked to publish ${review(it)}`;
}

/** `event` is what GitHub took the review as, and is empty where it is not known to have it. */
function publicationEnded(it: Facts): Phrase {
  const sent = `${review(it)} as ${SENT_AS[it.event] ?? "a comment"}`;
  if (it.state === "published") return `published ${sent}`;
  if (it.event) return [`published ${sent}, but not all that follows it`, it.reason];
  return [`${it.state === "stopped" ? "did not finish publishing" : "could not publish"} ${review(it)}`, it.reason];
}

const ENDINGS: Record<string, string> = {
  failed: "could not finish the review",
  incomplete: "left the review incomplete",
};

const PHRASES = {
  "finding.added": (it) => `added ${finding(it)}`,
  "finding.removed": (it) => `removed ${finding(it)}`,
  "finding.confirmed": (it) => [`confirmed ${finding(it)}`, it.note],
  "finding.confirmation_withdrawn": (it) => `took back their confirmation of ${finding(it)}`,
  "finding.disputed": (it) => [`disputed ${finding(it)}`, it.note],
  "finding.resolved": (it) => [`resolved ${finding(it)}`, it.note],
  "finding.dismissed": (it) => [`dismissed ${finding(it)}`, it.note],
  "finding.dismissal_explained": (it) =>
    it.reason
      ? [`gave a reason for dismissing ${finding(it)}`, inWords(it.reason)]
      : `took back the reason for dismissing ${finding(it)}`,
  "finding.dismissed_on_github": (it) => [`dismissed ${finding(it)} from its thread on GitHub`, it.reason],
  "finding.kept": (it) => `decided to keep ${finding(it)}, which the agent had conceded`,
  "finding.keeping_withdrawn": (it) => `took back their decision to keep ${finding(it)}`,
  "finding.reopened": (it) => [`reopened ${finding(it)}`, it.note],
  "finding.edited": (it) => `${it.edit === null ? "took back the edits of" : "edited"} ${finding(it)}`,
  "finding.found_again": (it) => `found ${finding(it)} again, and reopened it`,
  "finding.fixed": (it) => `resolved ${finding(it)}, as a check showed it to be fixed`,
  "finding.fix_outdated": (it) => `reopened ${finding(it)}, as a push changed what its fix rested on`,
  "disagreement.ruled": ({ sideId }) =>
    sideId === null ? "let both sides of a disagreement stand" : "settled a disagreement",
  "disagreement.ruling_withdrawn": () => "took back the ruling on a disagreement",
  "axis.approved": (it) => [`approved ${checked(it)}`, it.reason],
  "axis.rejected": (it) => [`rejected ${checked(it)}`, it.reason],
  "axis.waived": (it) => [`waived ${checked(it)}`, it.reason],
  "axis.undecided": (it) => `took back the decision on ${checked(it)}`,
  "rule.learned": ({ text }) => `taught the rule “${text}”`,
  "rule.edited": ({ text }) => `edited the rule “${text}”`,
  "rule.deleted": ({ text }) => `deleted the rule “${text}”`,
  "pass.started": (it) =>
    it.kind || it.on || (it.name && it.name !== "pr_review") ? started(it) : `asked for a ${it.level} review`,
  "pass.retried": () => "retried the review",
  "pass.reviewers_added": () => "sent in more reviewers",
  "pass.checks_rerun": () => "ran the checks again",
  "pass.sarif_uploaded": ({ name }) => `uploaded the results of ${name || "a linter"}`,
  "pass.cancelled": () => "cancelled the review",
  "pass.ended": ({ state }) => ENDINGS[state] ?? "finished the review",
  "pipeline.started": started,
  "pipeline.approved": (it) => [`approved ${gate(it)}`, it.reason],
  "pipeline.rejected": (it) => [`rejected ${gate(it)}`, it.reason],
  "pipeline.cancelled": ({ name }) => `cancelled a run of the pipeline ${name}`,
  "pipeline.retried": ({ name }) => `retried a run of the pipeline ${name}`,
  "pipeline.saved": ({ name, number }) => `saved version ${number} of the pipeline ${name}`,
  "pipeline.deleted": ({ name }) => `deleted the pipeline ${name}`,
  "fix.started": (it) => `asked for ${fix(it)}`,
  "fix.cancelled": (it) => `cancelled ${fix(it)}`,
  "fix.retried": (it) => `retried ${fix(it)}`,
  "fix.commit": (it) => `asked to commit ${fix(it)} to ${it.name}`,
  "fix.suggestions": (it) => `asked to post ${fix(it)} as suggestions`,
  "case.prove": (it) => `asked for a proof of ${finding(it)}`,
  "case.verify": (it) => `asked to verify the fix of ${finding(it)}`,
  "case.replay": ({ name }) => `started a replay of the case ${name}`,
  "case.cancelled": ({ name }) => `cancelled a replay of the case ${name}`,
  "case.retried": ({ name }) => `retried a replay of the case ${name}`,
  "candidate.arena_retried": ({ name }) => `retried the arena on the patch for ${name}`,
  "candidate.arena_cancelled": ({ name }) => `cancelled the arena on the patch for ${name}`,
  "candidate.arena_started": ({ name }) => `started the arena on the patch for ${name}`,
  "candidate.adopted": ({ name }) => `adopted the patch for ${name}`,
  "candidate.rolled_back": ({ name }) => `rolled back the patch for ${name}`,
  "trigger.added": (it) => `gave the pipeline ${it.name} a trigger${firing(it)}`,
  "trigger.removed": ({ name }) => `removed a trigger of the pipeline ${name}`,
  "panel.jury_asked": ({ kind }) => `asked the jury about ${kind === "verdict" ? "the" : "a"} ${kind}`,
  "panel.plan_submitted": ({ title }) => `put the plan “${title}” to the jury`,
  "panel.asked": (it) => `asked ${panel(it)}`,
  "panel.cancelled": (it) => `cancelled a request to ${panel(it)}`,
  "panel.retried": (it) => `retried a request to ${panel(it)}`,
  "question.asked": ({ login }) => (login ? `took a question from @${login} on GitHub` : "asked a question"),
  "question.cancelled": () => "cancelled a question",
  "question.retried": () => "retried a question",
  "panel.issues_filed": () => "filed the jury’s issues as findings",
  "panel.overruled": ({ title, outcome }) =>
    `${outcome === "adopted" ? "adopted" : "rejected"} the braintrust’s item “${title}”`,
  jury_verdict: ({ outcome }) => `tallied a jury’s votes, with the result “${inWords(outcome)}”`,
  "conversation.started": ({ title }) => `started ${title ? `the conversation “${title}”` : "a conversation"}`,
  "conversation.deleted": ({ title }) => `deleted ${title ? `the conversation “${title}”` : "a conversation"}`,
  "publication.started": publicationStarted,
  "publication.ended": publicationEnded,
  "publication.stopped": () => "stopped publishing the review",
  "thread.replied": (it) => `sent a reply to ${thread(it)}`,
  "thread.resolved": (it) => `asked to resolve ${thread(it)}`,
  "thread.reopened": (it) => `asked to reopen ${thread(it)}`,
  "thread.refused": ({ login, reason }) => [`could not write in a thread as @${login}`, reason],
  "pull.added": ({ repository, number }) => `added ${repository}#${number} to the inbox`,
  "repository.added": ({ repository }) => `added the repository ${repository}`,
  "repository.removed": ({ repository }) => `removed the repository ${repository}`,
  "repository.renamed": ({ from, to }) => `followed the repository ${from} to its new name, ${to}`,
  "repository.merged": ({ from, to }) => `merged ${from} and ${to}, which are one repository on GitHub`,
  "sandbox.switched": ({ repository, on }) => `switched the sandbox ${on ? "on" : "off"} for ${repository}`,
  "sandbox.commands_saved": ({ repository }) => `changed the setup and test commands of ${repository}`,
  "sandbox.tried": ({ repository }) => `tried the setup and test commands of ${repository}`,
  "sandbox.trial_cancelled": ({ repository }) => `cancelled a trial of the commands of ${repository}`,
  "connection.saved": (it) => `saved ${connection(it)}`,
  "connection.removed": (it) => `removed ${connection(it)}`,
  "agent.changed": ({ subjectId }) => `changed the agent ${subjectId}`,
  "policy.changed": policyChanges,
  "prices.changed": priceChanges,
  "login.changed": ({ login }) => (login ? `set their GitHub login to ${login}` : "cleared their GitHub login"),
  "login.linked": ({ login, kind }) => `linked the GitHub account @${login}${kind === "token" ? " with a token" : ""}`,
  "login.unlinked": ({ login }) => `unlinked the GitHub account @${login}`,
  "login.expired": ({ login }) => `found that the authorization of @${login} had expired or was revoked`,
  "workspace.created": () => "created the workspace",
  "workspace.renamed": ({ from, to }) => `renamed the workspace from “${from}” to “${to}”`,
  "invitation.created": (it) => `made ${admission(it)}${it.kind === "sign_in" ? "" : `, to join as ${role(it.role)}`}`,
  "invitation.revoked": (it) => `revoked ${admission(it)}`,
  "member.joined": (it) =>
    `joined as ${role(it.role)}${it.organization && `, through the organization ${it.organization}`}`,
  "member.link_used": () => "signed in with an admin’s link",
  "member.role_changed": ({ name, from, to }) => `changed the role of ${name} from ${from} to ${to}`,
  "member.removed": ({ name }) => `removed ${name} from the workspace`,
  "member.left_organization": ({ name, organization }) =>
    `removed ${name} from the workspace, as they are no longer in ${organization || "their organization"}`,
  "sign_in.saved": () => "set up sign-in with GitHub",
  "sign_in.removed": () => "removed the client for sign-in with GitHub",
  "token.created": ({ name }) => `created the API token “${name}”`,
  "token.revoked": ({ name }) => `revoked the API token “${name}”`,
  "app.created": () => "created the GitHub App",
  "bot.switched": ({ part, on }) => `switched the ${part === "bot" ? "bot" : "check run"} ${on ? "on" : "off"}`,
  "webhook.secret_saved": () => "saved the secret of GitHub’s webhook",
  "webhook.secret_removed": () => "removed the secret of GitHub’s webhook",
  "chat.saved": () => "saved the chat webhook",
  "chat.removed": () => "removed the chat webhook",
  "chat.failed": () => "could not tell the chat webhook of the review",
} satisfies Record<string, (facts: Facts) => Phrase>;

/** An event can be recorded only once it has its words above. */
export type EventType = keyof typeof PHRASES;
export const EVENT_TYPES = Object.keys(PHRASES) as EventType[];

/** What follows the actor's name in a sentence, without its full stop. */
export function describeEvent(type: string, facts: Facts): string {
  const known = EVENT_TYPES.find((each) => each === type);
  const phrase: Phrase = known ? PHRASES[known](facts) : `did something that this release records as “${type}”`;
  const [act, said] = typeof phrase === "string" ? [phrase, ""] : phrase;
  const quote = said
    .replace(/\s+/g, " ")
    .trim()
    .replace(/(?<!\.)\.$/, "");
  return `${act}${means(facts)}${quote && `: “${quote}”`}`;
}

/** A pipeline's `publish` step acts under a token's name that stands for no token. */
function means({ token }: Facts): string {
  if (token === "") return "";
  return /^pipeline \S+$/.test(token) ? `, through the ${token}` : `, with the token “${token}”`;
}
