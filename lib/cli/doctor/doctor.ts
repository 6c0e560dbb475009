import colors from "picocolors";
import { diagnoseGitHub, diagnoseModels } from "./check-connections";
import { checkDatabase } from "./check-database";
import { checkGit, checkSandbox, checkSettings } from "./check-machine";
import { diagnose, type Diagnosis } from "./diagnosis";
import { NOTHING_SAVED, readSavedSettings } from "./saved-settings";

const COLOR = { ok: colors.green, note: colors.yellow, broken: colors.red };

/** Prints a line for each check as soon as those before it are known, and resolves to the exit code. */
export async function doctor(): Promise<number> {
  let saved = NOTHING_SAVED;
  const database = await diagnose("Database", () =>
    checkDatabase(async (url) => {
      saved = await readSavedSettings(url);
    }),
  );
  const checks = [
    diagnose("Settings", checkSettings),
    diagnose("git", checkGit),
    database,
    ...diagnoseGitHub(saved),
    ...diagnoseModels(saved.connections),
    diagnose("Sandbox", () => checkSandbox({ isNeeded: saved.usesSandbox })),
  ];

  let broken = 0;
  for await (const diagnosis of checks) {
    console.log(lineOf(diagnosis));
    if (diagnosis.state === "broken") broken++;
  }
  console.log(broken === 0 ? "\nNothing is broken." : `\n${broken} of ${checks.length} checks failed.`);
  return broken === 0 ? 0 : 1;
}

function lineOf({ state, subject, detail }: Diagnosis): string {
  return `${COLOR[state](state.padEnd(6))}  ${colors.bold(subject.padEnd(8))}  ${detail}`;
}
