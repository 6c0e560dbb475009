import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { ReceivedComment, ReceivedReview } from "@/lib/sample/github";
import { defineQuery } from "@/lib/services/use-case";
import { sampleServersOf } from "./sample-servers";

export interface SampleReceipt {
  owner: string;
  repo: string;
  number: number;
  title: string;
  reviews: ReceivedReview[];
  comments: ReceivedComment[];
}

/** What the sample's stand-in GitHub holds for each pull request. */
export const getSampleReceipts = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<SampleReceipt[]> {
    const servers = await sampleServersOf(workspaceId);
    if (!servers)
      throw new AppError(
        "not_found",
        "Only the sample has a stand-in GitHub. This workspace publishes to the real one.",
      );
    return (await servers.standIn.state()).repos.flatMap(({ owner, name, pulls }) =>
      pulls.map(({ number, title, reviews, issueComments }) => ({
        owner,
        repo: name,
        number,
        title,
        reviews,
        comments: issueComments,
      })),
    );
  },
});
