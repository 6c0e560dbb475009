"use client";

import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { artifactHref } from "@/components/links";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { VisualChange } from "@/lib/review/axes/check-report";

const VIEWS = [
  { value: "sides", label: "Side by side" },
  { value: "marked", label: "Changed pixels" },
] as const;

export function VisualDiff({ change, runId }: { change: VisualChange; runId: string }): ReactNode {
  const { path, before, after, difference } = change;
  const workspace = useWorkspace();
  const [view, setView] = useState<(typeof VIEWS)[number]["value"]>("sides");

  function figure(caption: string, name: string | null): ReactNode {
    const href = name && artifactHref(workspace, runId, name);
    return <Screenshot key={`${caption} ${href}`} href={href} caption={caption} path={path} />;
  }

  return (
    <div className="mt-1 mb-1.5 flex flex-col gap-2">
      {difference && (
        <SegmentedControl
          label={`View of ${path}`}
          value={view}
          options={VIEWS}
          onChange={(chosen) => setView(chosen)}
        />
      )}
      {difference && view === "marked" ? (
        figure("Changed pixels, in red", difference.marked)
      ) : (
        <div className="grid gap-3 @md:grid-cols-2">
          {figure("Base", before)}
          {figure("Head", after)}
        </div>
      )}
    </div>
  );
}

function Screenshot({ href, caption, path }: { href: string | null; caption: string; path: string }): ReactNode {
  const [failed, setFailed] = useState(false);
  return (
    <figure className="min-w-0">
      <figcaption className="mb-1 text-xs text-muted">{caption}</figcaption>
      {href && !failed ? (
        <a href={href} target="_blank" rel="noreferrer" title="Open at full size" className="block w-fit">
          {/* eslint-disable-next-line @next/next/no-img-element -- its size is not known, and it must not be recoded */}
          <img
            src={href}
            alt={`${path}: ${caption}`}
            onError={() => setFailed(true)}
            className="max-h-[32rem] max-w-full rounded border bg-white"
          />
        </a>
      ) : (
        <p className="rounded border border-dashed px-3 py-6 text-center text-muted">
          {href
            ? "This image could not be loaded. The retention setting removes those of old reviews."
            : "No such image"}
        </p>
      )}
    </figure>
  );
}
