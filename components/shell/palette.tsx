"use client";

import { keepPreviousData } from "@tanstack/react-query";
import { Command } from "cmdk";
import { GitPullRequest, Plus, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState, type ComponentProps, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { looksLikeReference, useAddToInbox } from "@/components/inbox/use-add-to-inbox";
import { pullHref } from "@/components/links";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { DialogFrame } from "@/components/ui/dialog";
import { QueryError } from "@/components/ui/query-error";
import { Spinner } from "@/components/ui/spinner";
import { matchesFilter } from "@/lib/review/inbox";
import { usePaletteActions } from "./palette-actions";
import { useCanSetUp } from "./viewer";

const PULLS_SHOWN = 6;
const NOT_IN_A_ROW = { headRef: "", labels: [] };

interface PaletteProps {
  onClose(): void;
  onShowHelp(): void;
}

export function Palette({ open, ...props }: PaletteProps & { open: boolean }): ReactNode {
  return (
    <DialogFrame open={open} onOpenChange={props.onClose} aria-label="Search and commands" aria-describedby={undefined}>
      <Commands {...props} />
    </DialogFrame>
  );
}

function Commands({ onClose, onShowHelp }: PaletteProps): ReactNode {
  const workspace = useWorkspace();
  const router = useRouter();
  const [search, setSearch] = useState("");
  const filter = { search, repository: "", view: "all" } as const;
  const inbox = useAppQuery("getInbox", filter, { placeholderData: keepPreviousData });
  const add = useAddToInbox({ onAdded: onClose });
  const offerAdd = useCanSetUp("review") && looksLikeReference(search);

  const words = search.toLowerCase().split(/\s+/);
  const actions = usePaletteActions(onShowHelp).filter(({ label }) =>
    words.every((word) => label.toLowerCase().includes(word)),
  );
  const groups = inbox.data?.groups ?? [];
  // Until the server answers, the last results are narrowed here, so that a quick Enter opens nothing unrelated.
  const pulls = groups
    .flatMap(({ rows }) => rows)
    .filter((row) => !inbox.isPlaceholderData || matchesFilter({ ...row, ...NOT_IN_A_ROW }, filter));
  const matches = inbox.isPlaceholderData ? 0 : groups.reduce((sum, { total }) => sum + total, 0);

  function closeAnd(run: () => void): () => void {
    return () => {
      onClose();
      run();
    };
  }

  // Commands match at once and pull requests a moment later, so a typed command must come first to stay selected.
  const commandGroup = actions.length > 0 && (
    <Group heading="Commands">
      {actions.map(({ label, icon: Icon, shortcut, run }) => (
        <Item key={label} value={label} onSelect={closeAnd(run)}>
          <Icon aria-hidden />
          <span className="flex-1 truncate">{label}</span>
          {shortcut && <ShortcutKeys id={shortcut} />}
        </Item>
      ))}
    </Group>
  );

  return (
    <Command
      label="Search and commands"
      shouldFilter={false}
      loop
      vimBindings={false}
      className="flex min-h-0 flex-col"
    >
      <div className="flex items-center gap-2.5 border-b px-4">
        <Search aria-hidden className="size-4 text-muted" />
        <Command.Input
          value={search}
          onValueChange={setSearch}
          maxLength={500}
          placeholder="Search, run a command or paste a URL"
          className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted pointer-coarse:text-lg"
        />
      </div>
      <QueryError query={inbox} className="m-2" />
      <Command.List className="max-h-96 scroll-py-2 overflow-y-auto p-1.5">
        {!inbox.isFetching && <Command.Empty className="py-8 text-center text-muted">Nothing matches.</Command.Empty>}
        {search && commandGroup}
        {pulls.length > 0 && (
          <Group heading={matches > PULLS_SHOWN ? `Pull requests, ${PULLS_SHOWN} of ${matches}` : "Pull requests"}>
            {pulls.slice(0, PULLS_SHOWN).map((pull) => (
              <Item key={pull.id} value={pull.id} onSelect={closeAnd(() => router.push(pullHref(workspace, pull)))}>
                <GitPullRequest aria-hidden />
                <span className="flex-1 truncate">{pull.title}</span>
                <span className="max-w-2/5 truncate text-xs text-muted">{`${pull.repo}#${pull.number}`}</span>
              </Item>
            ))}
          </Group>
        )}
        {offerAdd && (
          <Item value="add" onSelect={() => add.isPending || add.mutate({ reference: search })}>
            {add.isPending ? <Spinner /> : <Plus aria-hidden />}
            <span className="truncate">Add {search}</span>
          </Item>
        )}
        {!search && commandGroup}
      </Command.List>
    </Command>
  );
}

function Group({ heading, children }: { heading: string; children: ReactNode }): ReactNode {
  return (
    <Command.Group heading={<div className="px-2.5 pt-2 pb-1 text-xs text-muted">{heading}</div>}>
      {children}
    </Command.Group>
  );
}

function Item(props: ComponentProps<typeof Command.Item>): ReactNode {
  return (
    <Command.Item
      className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-selected:bg-hover [&>svg]:size-4 [&>svg]:shrink-0 [&>svg]:text-muted"
      {...props}
    />
  );
}
