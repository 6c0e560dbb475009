import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { shortenLine } from "@/lib/review/bulk-data";
import { redact } from "@/lib/secrets/redact";
import { defineQuery } from "@/lib/services/use-case";
import { checkoutOfSource, diffSourceSchema } from "./diff-source";

const MAX_CHARACTERS = 1_000_000;

/** Any file of the shown commit, with its lines numbered, redacted and shortened as in the diff. Line 1 comes first. `base` is always the merge base. */
export const getFileLines = defineQuery({
  permission: "read",
  input: z.object({ source: diffSourceSchema, path: z.string().min(1), at: z.enum(["head", "base"]).default("head") }),
  async run(caller, { source, path, at }): Promise<string[]> {
    const checkout = await checkoutOfSource(caller, source);
    const tooLarge = new AppError("too_large", `${path} has over a million characters, which is too many to show.`);
    const text = await checkout.readFile(path, at).catch((error: unknown) => {
      throw error instanceof AppError && error.code === "too_large" ? tooLarge : error;
    });
    if (text === null) throw new AppError("not_found", `There is no file ${path} in this commit.`);
    // What is a secret depends on the file's name too, and the diff goes by both of its names.
    const formerName = (await checkout.changes()).find((file) => file.path === path)?.previousPath;
    const redacted = formerName ? await redact(text, formerName) : text;
    const lines = redacted === "" ? [] : redacted.replace(/\n$/, "").split("\n").map(shortenLine);
    if (lines.reduce((sum, line) => sum + line.length + 1, 0) > MAX_CHARACTERS) throw tooLarge;
    return lines;
  },
});
