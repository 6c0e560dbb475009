"use client";

import { Ellipsis, Link2, UserMinus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { MemberRow } from "@/lib/services/members/get-members";
import { LinkDialog } from "./link-dialog";
import { MemberRole } from "./member-role";
import { ROLE_LABELS } from "./role-select";

export function MemberItem({ member, canManage }: { member: MemberRow; canManage: boolean }): ReactNode {
  const { name, role, login, organization, checkProblem, isYou } = member;
  return (
    <li className="flex items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">
          {name} {isYou && <Badge>You</Badge>}
        </p>
        <p className="text-xs/5 text-muted">
          {login ? `@${login} on GitHub` : "Signs in by link"}
          {organization && `, through ${organization}`}
        </p>
        {checkProblem && <p className="text-xs/5 text-muted">Must sign in daily. {checkProblem}</p>}
      </div>
      {canManage ? <Controls member={member} /> : <span className="text-muted">{ROLE_LABELS[role]}</span>}
    </li>
  );
}

function Controls({ member }: { member: MemberRow }): ReactNode {
  const { userId, name } = member;
  const [removing, setRemoving] = useState(false);
  const link = useCommand("createMemberLink");
  return (
    <>
      <MemberRole member={member} />
      <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} loading={link.isPending} />}>
        <MenuItem icon={Link2} onSelect={() => link.mutate({ userId })}>
          New sign-in link
        </MenuItem>
        <MenuItem icon={UserMinus} danger onSelect={() => setRemoving(true)}>
          Remove
        </MenuItem>
      </Menu>
      {link.data && (
        <LinkDialog title={`Sign-in link for ${name}`} link={link.data} onClose={link.reset}>
          Whoever opens it is signed in as {name}, to this workspace only.
        </LinkDialog>
      )}
      {removing && <RemoveDialog member={member} onClose={() => setRemoving(false)} />}
    </>
  );
}

function RemoveDialog({
  member: { userId, name, organization },
  onClose,
}: {
  member: MemberRow;
  onClose(): void;
}): ReactNode {
  const remove = useCommand("removeMember", { toastErrors: false, onSuccess: onClose });
  const comeback = organization
    ? ` They can sign in again for as long as ${organization} is admitted and they are in it.`
    : "";
  return (
    <ConfirmDialog
      title={`Remove ${name}?`}
      description={`They lose this workspace at once, and their API tokens and triggers are deleted. What they did stays, under their name.${comeback}`}
      confirmLabel="Remove"
      command={remove}
      onConfirm={() => remove.mutate({ userId })}
      onClose={onClose}
    />
  );
}
