import { CircleCheck, CircleDot, CircleHelp } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Markdown } from "@/components/ui/markdown";
import { isLive, type Finding } from "@/lib/review/finding";
import { shortSha } from "@/lib/util/format";
import { FIX_WORDS } from "./fix-words";

const LOOKS = {
  closed: { Icon: CircleCheck, colour: "text-success" },
  next_run: { Icon: CircleDot, colour: "text-warning" },
  blocked: { Icon: CircleHelp, colour: "text-warning" },
};

/** `3f9c2a71b0de:pay.js:13-13` → `pay.js:13`. */
function placeOf(ref: string): string {
  return ref.slice(ref.indexOf(":") + 1).replace(/:(\d+)-\1$/, ":$1");
}

/** The latest check of whether an earlier finding still holds, with the code that it rests on. */
export function FixCheckCard({ finding }: { finding: Finding }): ReactNode {
  if (!finding.past?.check) return null;
  const { headSha, result, evidence, byTest } = finding.past.check;
  const { Icon, colour } = LOOKS[result.status];
  return (
    <section aria-label="Fix check" className="min-w-0 overflow-hidden rounded-md border bg-canvas">
      <div className="flex gap-2 px-3 py-2">
        <Icon aria-hidden className={cn("mt-[3px] size-3.5 shrink-0", colour)} />
        <div className="min-w-0">
          <p>
            <span className="font-medium">{FIX_WORDS[result.status]}</span>{" "}
            <span className="text-muted">
              · {byTest ? "checked by its test" : "checked by reading"} at{" "}
              <span className="font-mono text-xs">{shortSha(headSha)}</span>
              {result.status === "closed" && isLive(finding) && " · reopened by a person since"}
            </span>
          </p>
          <Markdown>{result.summary}</Markdown>
          {result.reason && <Markdown className="text-muted">{result.reason}</Markdown>}
        </div>
      </div>
      {evidence.map(({ ref, code }, index) => (
        <figure key={index} className="border-t px-3 py-1.5 text-xs/5">
          <figcaption className="wrap-anywhere text-muted">
            <span className="font-mono">{placeOf(ref)}</span>
            {code === null && " is gone"}
          </figcaption>
          {code !== null && (
            <pre
              tabIndex={0}
              className="max-h-60 overflow-y-auto font-mono wrap-anywhere whitespace-pre-wrap [tab-size:2]"
            >
              {code}
            </pre>
          )}
        </figure>
      ))}
    </section>
  );
}
