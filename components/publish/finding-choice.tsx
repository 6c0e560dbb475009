"use client";

import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import { PriorityBadge } from "@/components/review-badges/priority-badge";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { cn } from "@/components/ui/cn";
import { Field } from "@/components/ui/field";
import { Input, Textarea } from "@/components/ui/input";
import { rewordingSchema, type Rewording } from "@/lib/review/publish/draft";
import type { Hold } from "@/lib/review/publish/holds";
import type { Candidate } from "@/lib/services/publishing/preview-publication";

interface RewordProps {
  finding: Candidate;
  rewording: Rewording | null;
  /** Null goes back to the finding's own words. */
  onReword(rewording: Rewording | null): void;
}

interface FindingChoiceProps extends RewordProps {
  ticked: boolean;
  editing: boolean;
  onTick(ticked: boolean): void;
  onEdit(editing: boolean): void;
}

export function FindingChoice({ ticked, editing, onTick, onEdit, ...words }: FindingChoiceProps): ReactNode {
  const { priority, path, lines, bucket, upFront, hold } = words.finding;
  const { title } = words.rewording ?? words.finding;
  const place = path && (lines ? `${path}:${lines.start}` : path);
  const details = [
    bucket === "consensus" ? "confirmed" : bucket,
    upFront && "up front",
    words.rewording && "reworded",
    place,
  ]
    .filter(Boolean)
    .join(" · ");
  return (
    <div className="flex flex-col gap-2 py-2 pr-2 pl-3">
      <div className="flex items-start gap-1">
        <Checkbox
          checked={ticked}
          onCheckedChange={(state) => onTick(state === true)}
          className="min-w-0 flex-1 items-start [&>button]:mt-0.5"
          label={
            <>
              <PriorityBadge priority={priority} />
              <span className="min-w-0">
                <span className={cn("line-clamp-2 wrap-anywhere", !ticked && "text-muted")}>{title}</span>
                <span className="block truncate text-xs/5 text-muted">{details}</span>
              </span>
            </>
          }
        />
        <IconButton icon={Pencil} label="Reword" size="sm" aria-expanded={editing} onClick={() => onEdit(!editing)} />
      </div>
      {hold && (
        <p className="-mt-2 pl-6 text-xs/5 wrap-anywhere text-muted">
          <HoldReason hold={hold} />
        </p>
      )}
      {editing && <RewordFields {...words} />}
    </div>
  );
}

const HOLD_WORDS = {
  discussed: "Raised or defended",
  already_said: "Already raised",
  already_posted: "Already posted",
};

function HoldReason({ hold }: { hold: Hold }): ReactNode {
  switch (hold.why) {
    case "discussed":
    case "already_said":
    case "already_posted":
      return (
        <a href={hold.url} target="_blank" rel="noopener noreferrer" className="underline hover:text-fg">
          {HOLD_WORDS[hold.why]} by {hold.author} on GitHub
        </a>
      );
    case "held_back_earlier":
      return "Held back from an earlier review";
    case "rule":
      return "Folded by a learned rule";
    case "unchanged_code":
      return "On code that has not changed since the last review";
  }
}

function RewordFields({ finding, rewording, onReword }: RewordProps): ReactNode {
  const own = { title: finding.title, body: finding.body };
  const [typed, setTyped] = useState(rewording ?? own);

  function type(next: Rewording): void {
    setTyped(next);
    const title = next.title.trim() === "" ? own.title : next.title;
    onReword(title === own.title && next.body === own.body ? null : { title, body: next.body });
  }

  return (
    <div className="flex flex-col gap-2 pr-1 pb-1">
      <Field label="Title">
        <Input
          maxLength={rewordingSchema.shape.title.maxLength ?? undefined}
          placeholder={own.title}
          value={typed.title}
          onChange={(event) => type({ ...typed, title: event.target.value })}
        />
      </Field>
      <Field label="Text" hint="Only what is sent changes, now and in later reviews.">
        <Textarea
          maxLength={rewordingSchema.shape.body.maxLength ?? undefined}
          value={typed.body}
          onChange={(event) => type({ ...typed, body: event.target.value })}
        />
      </Field>
      <Button size="sm" className="self-start" onClick={() => type(own)}>
        Restore the original
      </Button>
    </div>
  );
}
