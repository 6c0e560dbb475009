"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { Field } from "@/components/ui/field";
import { Input, Select, VERBATIM } from "@/components/ui/input";
import type { InboxRow } from "@/lib/services/inbox/inbox-rows";

/** Chooses an open pull request. Where there are more than the inbox lists at once, a search reaches the rest. */
export function PullField({ onChange }: { onChange(id: string | undefined): void }): ReactNode {
  const [search, setSearch] = useState("");
  const [chosen, setChosen] = useState<InboxRow>();
  const { data: inbox, error } = useAppQuery("getInbox", { search }, { placeholderData: keepPreviousData });
  const listed = inbox?.groups.flatMap(({ rows }) => rows) ?? [];
  const matches = inbox?.groups.reduce((sum, { total }) => sum + total, 0) ?? 0;
  const options = chosen && !listed.some(({ id }) => id === chosen.id) ? [chosen, ...listed] : listed;

  function choose(id: string): void {
    setChosen(options.find((pull) => pull.id === id));
    onChange(id || undefined);
  }

  return (
    <>
      {(search !== "" || listed.length < (inbox?.openCount ?? 0)) && (
        <Field label="Search">
          <Input
            {...VERBATIM}
            type="search"
            placeholder="Title, number, author, label"
            maxLength={500}
            value={search}
            onChange={({ target }) => setSearch(target.value)}
            // Enter would start the run on whatever was chosen before.
            onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
          />
        </Field>
      )}
      <Field
        label="Pull request"
        hint={inbox && hintOf(listed.length, matches, inbox.openCount)}
        error={error?.message}
      >
        <Select required value={chosen?.id ?? ""} onChange={({ target }) => choose(target.value)}>
          <option value="">Choose…</option>
          {options.map(({ id, owner, repo, number, title }) => (
            <option key={id} value={id}>{`${owner}/${repo}#${number} ${title}`}</option>
          ))}
        </Select>
      </Field>
    </>
  );
}

function hintOf(listed: number, matches: number, open: number): string | null {
  if (open === 0) return "The inbox has no open pull request. Add one there first.";
  if (matches === 0) return "No open pull request matches.";
  if (listed === matches) return null;
  return `${listed.toLocaleString("en")} of ${matches.toLocaleString("en")} are listed. Search to find the others.`;
}
