import { isDeepStrictEqual } from "node:util";
import { z } from "zod";

const text = z.string().catch("");
const dataSchema = z.object({
  passId: text,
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
  outcome: text,
  organization: text,
  repository: text,
  number: z.number().catch(0),
  from: z.unknown().optional(),
  to: z.unknown().optional(),
});
export type EventData = z.infer<typeof dataSchema>;

/** Rows outlive the code that wrote them, so whatever is missing or of another type reads as empty. */
export function readEventData(data: unknown): EventData {
  return dataSchema.safeParse(data).data ?? dataSchema.parse({});
}

type Facts = EventData & { subjectId: string };

const finding = ({ title }: Facts): string => (title ? `“${title}”` : "a finding");
const checked = ({ name, title, number }: Facts): string =>
  `“${title}”${number > 1 ? ` and ${number - 1} more` : ""} in ${name}`;
const started = ({ name, kind, on }: Facts): string =>
  `${on ? "dry-ran" : "started"} the pipeline ${name}${kind && `, by their trigger (${kind})`}`;
const connection = ({ kind, name }: Facts): string =>
  kind === "github" ? "the GitHub connection" : `the model connection${name && name !== "default" ? ` “${name}”` : ""}`;

function admission({ kind, name }: Facts): string {
  if (kind === "sign_in") return `a sign-in link for ${name}`;
  if (kind === "link") return "an invitation link";
  return kind === "login" ? `an invitation for @${name}` : `an invitation for the organization ${name}`;
}

function changes({ from, to }: Facts): string {
  const fields = z.record(z.string(), z.unknown()).catch({});
  const before = fields.parse(from);
  const shown = (value: unknown): string =>
    value == null ? "none" : typeof value === "string" ? value : JSON.stringify(value);
  const changed = Object.entries(fields.parse(to))
    .filter(([key, value]) => !isDeepStrictEqual(before[key], value))
    .map(([key, value]) => `${inWords(key)} from ${shown(before[key])} to ${shown(value)}`);
  return changed.length > 0 ? `changed ${changed.join(", and ")}` : "saved the policy unchanged";
}

const ENDINGS: Record<string, string> = {
  failed: "could not finish the review",
  incomplete: "left the review incomplete",
};

const PHRASES: Record<string, (facts: Facts) => string> = {
  "finding.added": (it) => `added ${finding(it)}`,
  "finding.removed": (it) => `removed ${finding(it)}`,
  "finding.confirmed": (it) => `confirmed ${finding(it)}`,
  "finding.confirmation_withdrawn": (it) => `took back their confirmation of ${finding(it)}`,
  "finding.disputed": (it) => `disputed ${finding(it)}`,
  "finding.resolved": (it) => `resolved ${finding(it)}`,
  "finding.dismissed": (it) => `dismissed ${finding(it)}${it.reason && ` (${it.reason.replaceAll("_", " ")})`}`,
  "finding.dismissed_on_github": (it) => `dismissed ${finding(it)} from its thread on GitHub`,
  "finding.reopened": (it) => `reopened ${finding(it)}`,
  "finding.edited": (it) => `edited ${finding(it)}`,
  "finding.found_again": (it) => `found ${finding(it)} again, and reopened it`,
  "finding.fixed": (it) => `found ${finding(it)} fixed`,
  "finding.fix_outdated": (it) => `reopened ${finding(it)}, as a push replaced the commit that fixed it`,
  "disagreement.ruled": () => "settled a disagreement",
  "disagreement.ruling_withdrawn": () => "took back a ruling",
  "axis.approved": (it) => `approved ${checked(it)}`,
  "axis.rejected": (it) => `rejected ${checked(it)}`,
  "axis.waived": ({ name, reason }) => `waived ${name}: ${reason}`,
  "axis.undecided": (it) => `took back the decision on ${checked(it)}`,
  "rule.learned": ({ text }) => `taught the rule “${text}”`,
  "rule.edited": ({ text }) => `edited the rule “${text}”`,
  "rule.deleted": ({ text }) => `deleted the rule “${text}”`,
  "pass.started": (it) =>
    it.kind || (it.name && it.name !== "pr_review") ? started(it) : `asked for a ${it.level} review`,
  "pass.retried": () => "retried the review",
  "pass.reviewers_added": () => "sent in more reviewers",
  "pass.checks_rerun": () => "ran the checks again",
  "pass.sarif_uploaded": ({ name }) => `uploaded the results of ${name}`,
  "pass.cancelled": () => "cancelled the review",
  "pass.ended": ({ state }) => ENDINGS[state] ?? "finished the review",
  "pipeline.started": started,
  "pipeline.approved": ({ name }) => `approved the commit in ${name}`,
  "pipeline.rejected": ({ name }) => `rejected the commit in ${name}`,
  "pipeline.cancelled": ({ name }) => `cancelled a run of ${name}`,
  "pipeline.retried": ({ name }) => `retried a run of ${name}`,
  "pipeline.saved": ({ name, number }) => `saved version ${number} of the pipeline ${name}`,
  "case.prove": () => "asked for a proof of a finding",
  "case.verify": () => "asked to verify a fix",
  "case.replay": ({ name }) => `replayed the case ${name}`,
  "case.cancelled": ({ name }) => `cancelled a replay of the case ${name}`,
  "candidate.arena_cancelled": ({ name }) => `cancelled the arena on the patch for ${name}`,
  "candidate.arena_started": ({ name }) => `ran the arena on the patch for ${name}`,
  "candidate.adopted": ({ name }) => `adopted the patch for ${name}`,
  "candidate.rolled_back": ({ name }) => `rolled back the patch for ${name}`,
  "trigger.added": ({ name, kind }) => `gave the pipeline ${name} a trigger (${kind})`,
  "trigger.removed": ({ name }) => `removed a trigger of the pipeline ${name}`,
  "panel.jury_asked": ({ kind }) => `asked the jury about ${kind === "verdict" ? "the" : "a"} ${kind}`,
  "panel.plan_submitted": ({ title }) => `put the plan “${title}” to the jury`,
  "panel.issues_filed": () => "filed the jury’s issues as findings",
  "panel.overruled": ({ title, outcome }) => `${outcome} the braintrust’s item “${title}”`,
  jury_verdict: ({ outcome }) => `tallied a jury’s votes: ${outcome}`,
  "publication.started": ({ outcome }) => `sent the review to be published as ${outcome}`,
  "publication.stopped": () => "stopped the publishing",
  "pull.added": ({ repository, number }) => `added ${repository}#${number} to the inbox`,
  "repository.added": ({ repository }) => `added the repository ${repository}`,
  "repository.removed": ({ repository }) => `removed the repository ${repository}`,
  "sandbox.switched": ({ repository, on }) => `switched the sandbox ${on ? "on" : "off"} for ${repository}`,
  "connection.saved": (it) => `saved ${connection(it)}`,
  "connection.removed": (it) => `removed ${connection(it)}`,
  "agent.changed": ({ subjectId }) => `changed the agent ${subjectId}`,
  "policy.changed": changes,
  "prices.changed": () => "changed the prices",
  "login.changed": ({ login }) => (login ? `set their GitHub login to ${login}` : "cleared their GitHub login"),
  "workspace.created": () => "created the workspace",
  "workspace.renamed": ({ from, to }) => `renamed the workspace from “${from}” to “${to}”`,
  "invitation.created": (it) => `made ${admission(it)}${it.kind === "sign_in" ? "" : `, as ${it.role}`}`,
  "invitation.revoked": (it) => `revoked ${admission(it)}`,
  "member.joined": ({ role, organization }) => `joined as ${role}${organization && `, through ${organization}`}`,
  "member.link_used": () => "signed in with an admin’s link",
  "member.role_changed": ({ name, from, to }) => `changed the role of ${name} from ${from} to ${to}`,
  "member.removed": ({ name }) => `removed ${name} from the workspace`,
  "sign_in.saved": () => "set up sign-in with GitHub",
  "sign_in.removed": () => "removed the client for sign-in with GitHub",
  "token.created": ({ name }) => `created the API token “${name}”`,
  "token.revoked": ({ name }) => `revoked the API token “${name}”`,
  "app.created": () => "created the GitHub App",
  "bot.switched": ({ part, on }) => `switched the bot’s ${inWords(part)} ${on ? "on" : "off"}`,
  "webhook.secret_saved": () => "saved the secret of GitHub’s webhook",
  "webhook.secret_removed": () => "removed the secret of GitHub’s webhook",
  "chat.saved": () => "saved the chat webhook",
  "chat.removed": () => "removed the chat webhook",
  "chat.failed": () => "could not tell the chat webhook of the review",
};

/** What follows the actor's name in a sentence. A type with no phrase of its own is read as `subject.verb`. */
export function describeEvent(type: string, facts: Facts): string {
  const phrase = Object.hasOwn(PHRASES, type) ? PHRASES[type] : undefined;
  if (phrase) return phrase(facts);
  const [subject = "", verb = "recorded"] = type.split(".").map(inWords);
  const name = facts.name || facts.title;
  return `${verb} the ${subject}${name && ` “${name}”`}`;
}

function inWords(identifier: string): string {
  return identifier.replace(/_|(?=[A-Z])/g, " ").toLowerCase();
}
