import { randomBytes, randomUUID } from "node:crypto";
import { existsSync, linkSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import path from "node:path";
import { AppError } from "@/lib/app-error";
import { env } from "./env";
import { homeDir } from "./home";

const secretFile = (): string => path.join(homeDir(), "secret");

/** What encrypts stored credentials and signs sessions. */
export function installationSecret(): string {
  return env("CONTROL_CENTER_SECRET") ?? generatedSecret(secretFile());
}

/** Throws what `installationSecret` would, and generates nothing. */
export function assertSecretIsUsable(): void {
  if (!env("CONTROL_CENTER_SECRET") && existsSync(secretFile())) generatedSecret(secretFile());
}

/** A random value that is made once and kept in a file which only its owner can read. */
export function generatedSecret(file: string): string {
  if (!existsSync(file)) createUnlessPresent(file, randomBytes(32).toString("hex"));
  const secret = readFileSync(file, "utf8").trim();
  if (!secret) throw new AppError("not_configured", `${file} is empty. Restore it, or delete it to get a new one.`);
  return secret;
}

/** Of processes that start together, the first wins. A link appears whole, so the others never read an empty file. */
function createUnlessPresent(file: string, text: string): void {
  const draft = `${file}.${randomUUID()}`;
  writeFileSync(draft, text, { mode: 0o600, flush: true });
  try {
    linkSync(draft, file);
  } catch (error) {
    if (!existsSync(file)) throw error;
  } finally {
    rmSync(draft);
  }
}
