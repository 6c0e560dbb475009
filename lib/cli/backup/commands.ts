import type { Command } from "commander";
import { runInterruptible } from "@/lib/cli/interruptible";

function runAndTell(work: (signal: AbortSignal) => Promise<string>): Promise<void> {
  return runInterruptible(async (signal) => {
    console.log(await work(signal));
    return 0;
  });
}

export function defineBackupCommands(program: Command): void {
  program
    .command("backup")
    .description("write the database and the generated key to a tar file; stop first, unless DATABASE_URL is set")
    .argument("<file>", "a new file, such as backup.tar")
    .action((file: string) => runAndTell(async (signal) => (await import("./backup")).backup(file, signal)));

  program
    .command("restore")
    .description("restore a backup into an empty data folder, or into the empty database that DATABASE_URL names")
    .argument("<file>", "a file that `backup` wrote")
    .action((file: string) => runAndTell(async (signal) => (await import("./restore")).restore(file, signal)));
}
