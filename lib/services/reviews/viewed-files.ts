import { createHash } from "node:crypto";
import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Checkout } from "@/lib/ports/checkout";
import { byPath, REDACTED, type ChangedFile } from "@/lib/review/diff";
import { identityOf } from "@/lib/review/rereview/delta";
import { findPull } from "@/lib/services/pulls/find-pull";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { groupBy } from "@/lib/util/collections";
import { checkoutOfSource, diffSourceSchema, type DiffSource } from "./diff-source";
import { findPass } from "./find-pass";

export interface ViewedFile {
  path: string;
  /** `changed`: the person viewed another version of the file's change. */
  state: "viewed" | "changed";
}

/** The files that the caller has marked, as they stand at the shown commit. */
export const getViewedFiles = defineQuery({
  permission: "read",
  input: z.object({ source: diffSourceSchema }),
  async run(caller, { source }): Promise<ViewedFile[]> {
    const rows = await db().viewedFile.findMany({ where: await marksOf(caller, source), orderBy: { path: "asc" } });
    if (rows.length === 0) return [];
    const checkout = await checkoutOfSource(caller, source);
    const files = byPath(await checkout.changes());
    return Promise.all(
      [...groupBy(rows, ({ path }) => path)].map(async ([path, marks]): Promise<ViewedFile> => {
        const now = await fingerprintOf(checkout, files.get(path));
        return { path, state: marks.some(({ fingerprint }) => fingerprint === now) ? "viewed" : "changed" };
      }),
    );
  },
});

/** It touches only the caller's own marks, so a viewer may run it. */
export const setFileViewed = defineCommand({
  permission: "read",
  input: z.object({ source: diffSourceSchema, path: z.string().min(1), viewed: z.boolean() }),
  async run(caller, { source, path, viewed }): Promise<null> {
    const mark = { ...(await marksOf(caller, source)), path };
    if (viewed) {
      const checkout = await checkoutOfSource(caller, source);
      const fingerprint = await fingerprintOf(checkout, byPath(await checkout.changes()).get(path));
      await db().viewedFile.createMany({ data: { ...mark, fingerprint }, skipDuplicates: true });
    } else await db().viewedFile.deleteMany({ where: mark });
    return null;
  },
  subject: () => ({ sort: "viewed" }),
});

async function marksOf(caller: Caller, source: DiffSource): Promise<{ pullRequestId: string; actorId: string }> {
  const { actorId } = caller;
  if (!("passId" in source)) return { actorId, pullRequestId: (await findPull(caller, source)).id };
  const { spaceId } = await findPass(caller, source.passId);
  return { actorId, pullRequestId: (await db().space.findUniqueOrThrow({ where: { id: spaceId } })).pullRequestId };
}

/**
 * The same for as long as the author's change is, however the base branch moves under it. A comparison can also show a file
 * that the pull request no longer changes. It never leaves the server, since a weak secret could be guessed from it.
 */
async function fingerprintOf(checkout: Checkout, file: ChangedFile | undefined): Promise<string> {
  if (!file) return "unchanged";
  const { path, status, previousPath, modeNote, formatNote, skipReason, hunks } = file;
  const hidesChange =
    skipReason === "binary" ||
    skipReason === "credential file" ||
    hunks.some(({ lines }) => lines.some((line) => !line.startsWith(" ") && line.includes(REDACTED)));
  const contents = hidesChange ? await checkout.contentId(path, "head") : null;
  const facts = [status, previousPath, modeNote, formatNote, contents, identityOf(file)];
  return createHash("sha256").update(JSON.stringify(facts)).digest("base64url");
}
