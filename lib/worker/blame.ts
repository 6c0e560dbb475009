import { z } from "zod";
import { logger } from "@/lib/config/logger";
import { withConnection } from "@/lib/db/connect";
import { databaseUrl } from "@/lib/db/url";

/** Once may be chance: a machine that was paused, or memory that others had used up. */
const MAX_DEATHS = 2;

/** Kept in the workflow's own row, so that all supervisors count together. */
export const blameSchema = z.object({ deaths: z.number(), cause: z.enum(["stall", "crash"]) });
export type Death = z.infer<typeof blameSchema>["cause"];

/** Counts a worker's death against the workflow that it was executing, which at the limit no worker takes up again. */
export async function blameWorkflow(workflow: string, cause: Death): Promise<void> {
  logger.warn({ workflow, cause }, "The worker died while it was executing a workflow");
  await withConnection(databaseUrl(), (connection) =>
    connection.query(
      `UPDATE dbos.workflow_status
       SET attributes = jsonb_build_object('deaths', COALESCE((attributes->>'deaths')::int, 0) + 1, 'cause', $2::text),
           status = CASE WHEN COALESCE((attributes->>'deaths')::int, 0) + 1 < $3 THEN status
                         ELSE 'MAX_RECOVERY_ATTEMPTS_EXCEEDED' END
       WHERE workflow_uuid = $1 AND status IN ('PENDING', 'ENQUEUED')`,
      [workflow, cause, MAX_DEATHS],
    ),
  );
}

/** Why a workflow with these attributes was ended, if it was for the workers that it killed. */
export function describeBlame(attributes: unknown): string | null {
  const blame = blameSchema.safeParse(attributes).data;
  if (!blame || blame.deaths < MAX_DEATHS) return null;
  const did = blame.cause === "stall" ? "made the worker hang" : "made the worker crash, perhaps for lack of memory,";
  return `This work ${did} ${blame.deaths} times, and was stopped so that other work can go on. Its input is the likely cause, such as a very large or unusual file.`;
}
