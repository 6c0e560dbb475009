"use client";

import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { MemberRow } from "@/lib/services/members/get-members";
import type { Role } from "@/lib/services/use-case";
import { RoleSelect } from "./role-select";

/** A choice applies only once it is saved, because an arrow key or a letter can change a closed select by accident. */
export function MemberRole({ member }: { member: MemberRow }): ReactNode {
  // The key resets the choice when the role is saved, here or by someone else.
  return <RoleChoice key={member.role} member={member} />;
}

function RoleChoice({ member: { userId, name, role, isYou } }: { member: MemberRow }): ReactNode {
  const [chosen, setChosen] = useState<Role>(role);
  const [confirming, setConfirming] = useState(false);
  const change = useCommand("changeRole", {
    toastErrors: !isYou,
    onSuccess: (_, saved) => toast.success(`${name} now has the ${saved.role} role`),
  });
  const save = (): void => change.mutate({ userId, role: chosen });

  function cancel(): void {
    setConfirming(false);
    setChosen(role);
    change.reset();
  }

  return (
    <div className="flex flex-row-reverse items-center gap-2">
      <RoleSelect label={`Role of ${name}`} value={chosen} onChange={setChosen} />
      {chosen !== role && (
        <Button
          variant="primary"
          aria-label={`Save the role of ${name}`}
          loading={change.isPending}
          onClick={isYou ? () => setConfirming(true) : save}
        >
          Save
        </Button>
      )}
      {confirming && (
        <ConfirmDialog
          title={`Become a ${chosen}?`}
          description="You can then no longer change settings or members, and the links that you made stop working. Only another admin can make you one again."
          confirmLabel="Give up the admin role"
          command={change}
          onConfirm={save}
          onClose={cancel}
        />
      )}
    </div>
  );
}
