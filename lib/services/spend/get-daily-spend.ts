import { z } from "zod";
import { defineQuery } from "@/lib/services/use-case";
import { dailySpendOf } from "./daily-budget";

export const getDailySpend = defineQuery({
  permission: "read",
  input: z.object({}),
  run: ({ workspaceId }) => dailySpendOf(workspaceId),
});
