import { git } from "@/lib/git/git-process";
import { GitCheckout } from "@/lib/git/git-checkout";

const COMMITS = 200;

/** Runs the secrets check on each of a repository's last commits, and prints where it would block or warn. */
async function measure(cwd: string): Promise<void> {
  const log = await git({ cwd }, ["log", "--no-merges", "--min-parents=1", `-${COMMITS}`, "--format=%H %P"]);
  const commits = log.trim().split("\n");
  const counts = { blocked: 0, warned: 0, redactedLines: 0, addedLines: 0 };
  for (const commit of commits) {
    const [headSha = "", baseSha = ""] = commit.split(" ");
    const checkout = new GitCheckout({ cwd }, { headSha, baseSha, mergeBaseSha: baseSha });
    const secrets = await checkout.addedSecrets();
    for (const { path, line, rule, confident } of secrets) {
      console.log(`${confident ? "block" : "warn"} ${headSha.slice(0, 9)}:${path}:${line} ${rule}`);
    }
    if (secrets.some(({ confident }) => confident)) counts.blocked++;
    else if (secrets.length > 0) counts.warned++;
    const lines = (await checkout.changes()).flatMap(({ hunks }) => hunks.flatMap((hunk) => hunk.lines));
    const added = lines.filter((line) => line.startsWith("+"));
    counts.addedLines += added.length;
    counts.redactedLines += added.filter((line) => line.includes("[REDACTED]")).length;
  }
  console.log(JSON.stringify({ repository: cwd, commits: commits.length, ...counts }));
}

for (const repository of process.argv.slice(2)) await measure(repository);
