import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { program } from "commander";
import { packagePath } from "@/lib/config/package-path";
import { migrate, MIGRATIONS_FOLDER } from "@/lib/db/migrate";
import { startScratchPostgres } from "@/lib/db/scratch-postgres";
import { schemaDiff } from "./schema-diff";

const IN_SYNC = "The migrations match prisma/schema.prisma.";

async function missingSql(): Promise<string | null> {
  const postgres = await startScratchPostgres();
  try {
    await migrate(postgres.url);
    return await schemaDiff(postgres.url, readFileSync(packagePath("prisma", "schema.prisma"), "utf8"));
  } finally {
    await postgres.remove();
  }
}

async function writeMigration(name: string): Promise<void> {
  const sql = await missingSql();
  if (sql === null) return console.log(IN_SYNC);
  const timestamp = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const file = path.join(MIGRATIONS_FOLDER, `${timestamp}_${name.replace(/\W+/g, "_")}`, "migration.sql");
  mkdirSync(path.dirname(file));
  writeFileSync(file, sql);
  console.log(`Wrote ${path.relative(".", file)}. Read it: nothing warns of a statement that loses data.`);
}

async function checkDrift(): Promise<void> {
  const sql = await missingSql();
  if (sql === null) return console.log(IN_SYNC);
  program.error(`The migrations lack this SQL. Add it with "npm run migration -- new NAME".\n\n${sql}`);
}

program.name("npm run migration --");
program.command("new <name>").description("write what the schema has and the migrations lack").action(writeMigration);
program.command("check").description("fail if the schema and the migrations differ").action(checkDrift);
await program.parseAsync();
