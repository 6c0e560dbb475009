import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { z } from "zod";
import { AppError, messageOf } from "@/lib/app-error";
import { stableId } from "@/lib/util/stable-id";
import type { Case } from "./cases";
import { caseReviewSchema, judgementSchema, type CaseReview, type Judgement } from "./records";

export interface Slot<Value> {
  read(): Promise<Value | null>;
  write(value: Value): Promise<void>;
}

/**
 * Each result is one file, named by a hash of what it depends on and written by one rename. So processes share the
 * folder without a lock, and a corrected label is judged again while its review is kept.
 */
export class ResultFolder {
  private constructor(private readonly dir: string) {}

  static async open(dir: string): Promise<ResultFolder> {
    await mkdir(dir, { recursive: true }).catch((error: unknown) => {
      throw new AppError("invalid", `Results cannot be stored in ${dir}: ${messageOf(error)}. Give --out a folder.`);
    });
    return new ResultFolder(dir);
  }

  review({ id, repo, base, head, title }: Case, setup: string): Slot<CaseReview> {
    return this.slot(id, `${setup}.review`, [id, setup, repo, base, head, title], caseReviewSchema);
  }

  judgement({ id, base, head, bugs }: Case, setup: string, review: CaseReview, judge: string): Slot<Judgement> {
    // Parsing fixes the order of the fields, so a fresh review and its stored copy hash alike.
    const { findings } = caseReviewSchema.parse(review);
    return this.slot(id, `${setup}.judgement`, [id, setup, base, head, bugs, findings, judge], judgementSchema);
  }

  private slot<Value>(caseId: string, name: string, key: unknown[], schema: z.ZodType<Value>): Slot<Value> {
    const file = join(
      this.dir,
      safeName(caseId),
      `${safeName(name)}.${stableId(JSON.stringify(key)).slice(0, 12)}.json`,
    );
    return {
      async read() {
        if (!existsSync(file)) return null;
        try {
          return schema.parse(JSON.parse(await readFile(file, "utf8")));
        } catch (cause) {
          throw new AppError("invalid", `${file} is not a stored result. Delete it to run that step again.`, { cause });
        }
      },
      async write(value) {
        await mkdir(dirname(file), { recursive: true });
        const draft = `${file}.${randomUUID()}`;
        await writeFile(draft, `${JSON.stringify(value, null, 2)}\n`);
        await rename(draft, file);
      },
    };
  }
}

function safeName(text: string): string {
  return text.slice(-150).replace(/[^\w.=,-]|^\./g, "_");
}
