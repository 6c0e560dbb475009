"use client";

import type { ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryError } from "@/components/ui/query-error";
import { LinkGitHub } from "./link-github";

export function LinkSettings(): ReactNode {
  const query = useAppQuery("getGitHubLink", {});
  const link = query.data;
  const canPublish = useCan("publish");
  const unlink = useCommand("unlinkGitHub", { onSuccess: () => toast.success("GitHub is unlinked") });
  if (!canPublish && !link?.login) return null;
  return (
    <Card
      title="Post as yourself"
      description="With your own authorization, you can choose to review and reply under your name. Only your own click uses it."
    >
      <div className="flex flex-col items-start gap-3">
        <QueryError query={query} />
        {link?.status === "linked" && (
          <p>
            Linked as <span className="font-medium">@{link.login}</span> on {link.host}.
          </p>
        )}
        {canPublish && <LinkGitHub className="self-stretch" />}
        {link?.login && !link.unavailable && (
          <Button loading={unlink.isPending} onClick={() => unlink.mutate({})}>
            Unlink GitHub
          </Button>
        )}
      </div>
    </Card>
  );
}
