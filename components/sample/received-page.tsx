"use client";

import type { ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { pullHref } from "@/components/links";
import { PageHeader } from "@/components/shell/page-header";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import { Markdown } from "@/components/ui/markdown";
import { QueryError } from "@/components/ui/query-error";
import { ReceivedReview } from "./received-review";

export function ReceivedPage(): ReactNode {
  const workspace = useWorkspace();
  const receipts = useAppQuery("getSampleReceipts", {});
  return (
    <>
      <PageHeader title="What GitHub received" />
      <div className="mx-auto flex max-w-3xl flex-col gap-4 px-4 py-6 md:px-6">
        <p className="text-muted">
          The sample publishes over HTTP to a stand-in GitHub on this machine. This is all that the stand-in holds.
        </p>
        <QueryError query={receipts} />
        {receipts.data?.map((pull) => (
          <Card
            key={pull.number}
            className="divide-y p-0"
            title={
              <Link href={pullHref(workspace, pull, "review")} className="hover:underline">
                {pull.title} <span className="text-muted">#{pull.number}</span>
              </Link>
            }
          >
            {pull.reviews.length === 0 && (
              <p className="p-4 text-muted">Nothing yet. Ask AI, then publish the review.</p>
            )}
            {pull.reviews.map((review) => (
              <ReceivedReview key={review.id} review={review} threads={pull.threads} />
            ))}
            {pull.comments.map(({ id, body }) => (
              <Markdown key={id} className="p-4">
                {body}
              </Markdown>
            ))}
          </Card>
        ))}
      </div>
    </>
  );
}
