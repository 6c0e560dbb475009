"use client";

import { CircleAlert, Compass } from "lucide-react";
import { useParams, useRouter } from "next/navigation";
import { useTransition, type ReactNode } from "react";
import { inboxHref } from "@/components/links";
import { Button, ButtonLink } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

/** `inWorkspace` says that the workspace in the address exists. */
export function PageNotFound({ inWorkspace }: { inWorkspace?: boolean }): ReactNode {
  const { workspace } = useParams<{ workspace: string }>();
  const home = <ButtonLink href={inWorkspace ? inboxHref(workspace) : "/"}>Go to the inbox</ButtonLink>;
  return (
    <EmptyState icon={Compass} title="Page not found" heading="h1" action={home} className="pt-[22dvh]">
      The address is mistyped, or what it led to was removed or belongs to a workspace that you are not in.
    </EmptyState>
  );
}

export interface PageErrorProps {
  error: Error & { digest?: string };
  reset(): void;
}

export function PageError({ error, reset }: PageErrorProps): ReactNode {
  const router = useRouter();
  const [retrying, startRetry] = useTransition();
  function retry(): void {
    startRetry(() => {
      router.refresh();
      reset();
    });
  }
  const action = (
    <Button loading={retrying} onClick={retry}>
      Try again
    </Button>
  );
  return (
    <EmptyState
      icon={CircleAlert}
      title="This page could not be shown"
      heading="h1"
      action={action}
      className="pt-[22dvh]"
    >
      {error.digest ? `The server's log has the cause, under the digest ${error.digest}.` : error.message}
    </EmptyState>
  );
}
