import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { db } from "@/lib/db/client";
import { formatRepoRef } from "@/lib/github/references";
import type { CommandOrigin, SavedCommands } from "@/lib/ports/sandbox";
import type { RunStatus } from "@/lib/review/run-status";
import { commandsOf } from "@/lib/sandbox/commands";
import { redact } from "@/lib/secrets/redact";
import { checkoutOfRepository } from "@/lib/services/checkouts";
import { recordEvent } from "@/lib/services/events";
import { findRepository } from "@/lib/services/repositories";
import { defineCommand, defineQuery } from "@/lib/services/use-case";

const ofRepository = z.object({ repositoryId: z.string() });

export interface FoundCommand {
  command: string;
  origin: CommandOrigin;
}

/** What the default branch configures or shows, whatever is saved. It fetches that branch. */
export const findCommands = defineQuery({
  permission: "read",
  input: ofRepository,
  async run(caller, { repositoryId }): Promise<{ branch: string } & Record<keyof SavedCommands, FoundCommand | null>> {
    await findRepository(caller, repositoryId);
    const { branch, checkout } = await checkoutOfRepository(repositoryId);
    const { setup, test, origins } = await commandsOf(checkout, { setup: null, test: null });
    return {
      branch,
      setup: setup && origins.setup && { command: await redact(setup.command), origin: origins.setup },
      test: test && origins.test ? { command: test, origin: origins.test } : null,
    };
  },
});

export interface Trial {
  runId: string;
  status: RunStatus;
  problem: string | null;
  createdAt: string;
}

export const getSavedCommands = defineQuery({
  permission: "read",
  input: ofRepository,
  async run(caller, { repositoryId }): Promise<SavedCommands & { trial: Trial | null }> {
    const { setupCommand, testCommand } = await findRepository(caller, repositoryId);
    const run = await db().run.findFirst({ where: { repositoryId, kind: "trial" }, orderBy: { createdAt: "desc" } });
    return {
      setup: setupCommand,
      test: testCommand,
      trial: run && { runId: run.id, status: run.status, problem: run.problem, createdAt: run.createdAt.toISOString() },
    };
  },
});

/** Blank leaves it to be inferred. */
const command = z
  .string()
  .max(10_000)
  .refine((text) => !text.includes("\0"), "A command cannot hold a NUL character.")
  .transform((text) => text.replace(/\r\n?/g, "\n").trim() || null);

export const saveCommands = defineCommand({
  permission: "admin",
  input: ofRepository.extend({ setup: command, test: command }),
  async run(caller, { repositoryId, setup, test }): Promise<null> {
    const repository = await findRepository(caller, repositoryId);
    for (const [name, text] of Object.entries({ setup, test })) {
      if (text && (await redact(text)) !== text)
        throw new AppError(
          "invalid",
          `The ${name} command seems to hold a secret, and every member can read it. Pass a token to setup through CONTROL_CENTER_SANDBOX_SETUP_ENV.`,
        );
    }
    if (setup === repository.setupCommand && test === repository.testCommand) return null;
    await db().$transaction(async (tx) => {
      await tx.repository.update({ where: { id: repositoryId }, data: { setupCommand: setup, testCommand: test } });
      const data = { repository: formatRepoRef(repository), setup, test };
      await recordEvent(tx, caller, "sandbox.commands_saved", repositoryId, data);
    });
    return null;
  },
});
