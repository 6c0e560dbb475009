"use client";

import { Pencil } from "lucide-react";
import { useState, type ReactNode } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Textarea } from "@/components/ui/input";
import { MAX_WALKTHROUGH, type Draft } from "@/lib/review/publish/draft";
import type { Preview } from "@/lib/services/publishing/preview-publication";

interface WalkthroughChoiceProps {
  walkthrough: NonNullable<Preview["walkthrough"]>;
  draft: Draft;
  onChange(fields: Partial<Draft>): void;
}

export function WalkthroughChoice({ walkthrough, draft, onChange }: WalkthroughChoiceProps): ReactNode {
  const [editing, setEditing] = useState(false);
  const text = draft.walkthrough ?? walkthrough.text;
  const edited = text !== walkthrough.own;
  return (
    <div className="flex flex-col gap-2">
      <div className="flex items-center justify-between gap-2 pr-2">
        <Checkbox
          checked={draft.sendWalkthrough ?? walkthrough.send}
          onCheckedChange={(state) => onChange({ sendWalkthrough: state === true })}
          label={<span>Send the walkthrough{edited && <span className="text-muted"> · edited</span>}</span>}
        />
        <IconButton
          icon={Pencil}
          label="Edit the walkthrough"
          size="sm"
          aria-expanded={editing}
          onClick={() => setEditing(!editing)}
        />
      </div>
      {editing && (
        <>
          <Textarea
            aria-label="Walkthrough"
            className="max-h-40"
            maxLength={MAX_WALKTHROUGH}
            value={text}
            onChange={({ target }) => onChange({ walkthrough: target.value, sendWalkthrough: true })}
          />
          <Button
            size="sm"
            className="self-start"
            disabled={!edited}
            onClick={() => onChange({ walkthrough: walkthrough.own })}
          >
            Restore the walkthrough
          </Button>
        </>
      )}
    </div>
  );
}
