import { randomUUID } from "node:crypto";
import type { StandInGitHub, StandInPull } from "@/lib/sample/github";

const LINES_PER_FILE = 40;

export const pathOf = (file: number): string => `src/part-${file % 25}/file-${file}.ts`;
export const codeAt = (line: number): string => `export const total${line} = charge(cart, ${line});`;

/** In a new repository. It adds that many files, all alike. */
export async function openGeneratedPull(gitHub: StandInGitHub, fileCount: number): Promise<StandInPull> {
  const repository = await gitHub.createRepository({ owner: "bench", name: randomUUID(), files: { "a.js": "" } });
  const source = Array.from({ length: LINES_PER_FILE }, (_, index) => `${codeAt(index + 1)}\n`).join("");
  const files = Object.fromEntries(Array.from({ length: fileCount }, (_, file) => [pathOf(file), source]));
  return repository.openPull({ title: "Many files", files });
}
