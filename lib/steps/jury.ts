import { runJury } from "@/lib/panels/jury";
import { subjectOf } from "@/lib/review/panels/jury-subject";
import { juryMarkdown } from "@/lib/review/panels/panel-markdown";
import type { Step } from "./step";

export const jury: Step = async (context) => {
  const { store } = context;
  const subject = subjectOf({ on: "verdict" }, await store.assessment());
  const report = await runJury(subject, { ...context, checkout: await context.checkout() });
  await context.onJury?.(report);
  return { output: report.result, text: juryMarkdown(report) };
};
