const SECRET_VARIABLES = [
  "CONTROL_CENTER_SECRET",
  "CONTROL_CENTER_TOKEN",
  "CONTROL_CENTER_METRICS_TOKEN",
  "OPENAI_API_KEY",
  "ANTHROPIC_API_KEY",
  "AWS_BEARER_TOKEN_BEDROCK",
  "AWS_SECRET_ACCESS_KEY",
  "AWS_SESSION_TOKEN",
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "GITHUB_CLIENT_SECRET",
];
/** A local model's key is often a plain word, which is no secret and would be cut out of every message. */
const MIN_SECRET_LENGTH = 12;

/** A URL's password, a header's or a link's token, and GitHub's and models' keys. None takes in a quote or an escape. */
const CREDENTIAL =
  /(?<=:\/\/[^\s"\\/:]{0,100}:)[^\s"\\/]+(?=@)|(?<=\b(?:Bearer|Basic) |[?&]token=)[\w.~+/=-]{12,}|\b(?:gh[pousr]_|github_pat_|sk-)[\w-]{20,}/g;

/** Takes out the credentials that another program's error message may quote. The line stays JSON. */
export function scrubLogLine(line: string): string {
  return SECRET_VARIABLES.map((name) => process.env[name]?.trim() ?? "")
    .filter((secret) => secret.length >= MIN_SECRET_LENGTH)
    .reduce((text, secret) => text.replaceAll(JSON.stringify(secret).slice(1, -1), "[redacted]"), line)
    .replace(CREDENTIAL, "[redacted]");
}
