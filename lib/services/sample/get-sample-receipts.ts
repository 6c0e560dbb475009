import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { threadsOf, type ReceivedComment, type ReceivedReview, type ReceivedThread } from "@/lib/sample/github";
import { sampleServersOf } from "@/lib/services/connections/sample-servers";
import { defineQuery } from "@/lib/services/use-case";

export interface SampleReceipt {
  owner: string;
  repo: string;
  number: number;
  title: string;
  reviews: ReceivedReview[];
  threads: ReceivedThread[];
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
      pulls.map((pull) => ({
        owner,
        repo: name,
        number: pull.number,
        title: pull.title,
        reviews: pull.reviews,
        threads: threadsOf(pull),
        comments: pull.issueComments,
      })),
    );
  },
});
