"use client";

import { Check, ChevronsUpDown, FlaskConical, Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { inboxHref } from "@/components/links";
import { useOpenSample } from "@/components/sample/use-open-sample";
import { Link } from "@/components/ui/link";
import { Menu, MenuItem, MenuLabel, MenuSeparator } from "@/components/ui/menu";
import { Spinner } from "@/components/ui/spinner";
import { Logo } from "./logo";
import { NewWorkspaceDialog } from "./new-workspace-dialog";
import { useCanSetUp, useViewer } from "./viewer";

export function WorkspaceMenu(): ReactNode {
  const { workspace: current, workspaces, confined } = useViewer();
  const [adding, setAdding] = useState(false);
  const canAdd = useCanSetUp("admin") && !confined;
  const offerSample = !confined && !workspaces.some(({ isSample }) => isSample);
  const sample = useOpenSample();
  const trigger = (
    <button
      type="button"
      aria-label={`Workspace: ${current.name}`}
      className="flex h-8 min-w-8 items-center gap-2 rounded-md px-1.5 font-semibold hover:bg-hover aria-expanded:bg-hover"
    >
      <Logo className="size-5" />
      <span className="truncate max-sm:hidden">{current.name}</span>
      <span className="ml-auto text-muted max-sm:hidden">
        {sample.opening ? <Spinner /> : <ChevronsUpDown aria-hidden className="size-3.5" />}
      </span>
    </button>
  );
  return (
    <>
      <Menu trigger={trigger} align="start">
        <MenuLabel>Workspaces</MenuLabel>
        {workspaces.map(({ slug, name }) => (
          <MenuItem key={slug} asChild>
            <Link href={inboxHref(slug)} aria-current={slug === current.slug || undefined}>
              <span className="flex-1 truncate">{name}</span>
              {slug === current.slug && <Check aria-hidden />}
            </Link>
          </MenuItem>
        ))}
        {(canAdd || offerSample) && <MenuSeparator />}
        {canAdd && (
          <MenuItem icon={Plus} onSelect={() => setAdding(true)}>
            New workspace
          </MenuItem>
        )}
        {offerSample && (
          <MenuItem icon={FlaskConical} disabled={sample.opening} onSelect={sample.open}>
            Try the sample
          </MenuItem>
        )}
      </Menu>
      {adding && <NewWorkspaceDialog onClose={() => setAdding(false)} />}
    </>
  );
}
