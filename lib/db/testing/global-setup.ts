import type { TestProject } from "vitest/node";
import { startScratchPostgres } from "@/lib/db/scratch-postgres";
import { prepareDatabase } from "@/lib/worker/prepare-database";
import { createDatabase } from "./create-database";

declare module "vitest" {
  interface ProvidedContext {
    postgres: { url: string; template: string };
  }
}

export default async function setup(project: TestProject) {
  const postgres = await startScratchPostgres();
  try {
    const template = await createDatabase(postgres.url);
    await prepareDatabase(template.url);
    project.provide("postgres", { url: postgres.url, template: template.name });
  } catch (error) {
    await postgres.remove();
    throw error;
  }
  return postgres.remove;
}
