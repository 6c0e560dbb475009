"use client";

import { FlaskConical } from "lucide-react";
import type { ReactNode } from "react";
import { inboxHref, receivedHref } from "@/components/links";
import { useViewer } from "@/components/shell/viewer";
import { Link } from "@/components/ui/link";

export function SampleBanner(): ReactNode {
  const { workspace, workspaces } = useViewer();
  if (!workspace.isSample) return null;
  const real = workspaces.find(({ isSample }) => !isSample);
  return (
    <aside
      aria-label="Sample workspace"
      className="flex flex-wrap items-center gap-x-4 gap-y-1 border-b bg-accent-soft px-4 py-2 md:px-6"
    >
      <p className="mr-auto flex gap-2">
        <FlaskConical aria-hidden className="mt-[3px] size-3.5 shrink-0 text-accent" />
        <span>
          <strong className="font-medium">This is the sample.</strong> The model’s replies are scripted and GitHub is a
          stand-in.
        </span>
      </p>
      <p className="flex gap-4 font-medium text-accent max-sm:pl-5.5">
        <Link href={receivedHref(workspace.slug)} className="link">
          What GitHub received
        </Link>
        {real && (
          <Link href={inboxHref(real.slug)} className="link">
            Leave the sample
          </Link>
        )}
      </p>
    </aside>
  );
}
