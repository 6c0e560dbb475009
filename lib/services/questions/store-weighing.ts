import type { Transaction } from "@/lib/db/client";
import type { Question } from "@/lib/db/generated/client";
import { storable } from "@/lib/db/storable";
import { codeBlocks, codeSpan } from "@/lib/review/publish/fence";
import { lineWords } from "@/lib/review/publish/finding-text";
import { inertBlocks } from "@/lib/review/publish/inert";
import { redact } from "@/lib/secrets/redact";
import type { Weighing } from "@/lib/steps/weigh-reply";

/** The agent speaks once on each finding. */
export async function isWeighed(
  tx: Transaction,
  about: Pick<Question, "pullRequestId" | "findingId">,
): Promise<boolean> {
  const { pullRequestId, findingId } = about;
  return (await tx.question.count({ where: { pullRequestId, findingId, stance: { not: null } } })) > 0;
}

/** Of two replies that were weighed side by side, only the first gets a stance. */
export async function storeWeighing(tx: Transaction, question: Question, weighing: Weighing | null): Promise<void> {
  await tx.$executeRaw`SELECT FROM "Filing" WHERE id = ${question.findingId} FOR NO KEY UPDATE`;
  const data =
    weighing && !(await isWeighed(tx, question))
      ? { stance: weighing.stance, concededAs: weighing.concededAs, answer: storable(await textOf(weighing)) }
      : { answer: "This needed no answer, so none was posted." };
  await tx.question.updateMany({ where: { id: question.id }, data });
}

async function textOf({ answer, evidence }: Weighing): Promise<string> {
  // Made inert first, so that nothing left open in the answer can swallow the evidence.
  const blocks = [...inertBlocks(await redact(answer))];
  for (const { path, lines, code } of evidence) {
    const place = `${codeSpan(path)}, ${lines.side === "base" ? "deleted " : ""}${lineWords(lines)}:`;
    blocks.push(place, ...codeBlocks(await redact(code)));
  }
  return blocks.join("\n\n");
}
