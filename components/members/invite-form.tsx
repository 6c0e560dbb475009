"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { SegmentedControl } from "@/components/ui/segmented-control";
import type { Role } from "@/lib/services/use-case";
import { LinkDialog } from "./link-dialog";
import { RoleSelect } from "./role-select";

const WAYS = [
  { value: "link", label: "Link" },
  { value: "login", label: "GitHub login" },
  { value: "organization", label: "Organization" },
] as const;

export function InviteForm({ gitHubIsOn }: { gitHubIsOn: boolean }): ReactNode {
  const [kind, setKind] = useState<(typeof WAYS)[number]["value"]>("link");
  const [role, setRole] = useState<Role>("member");
  const [name, setName] = useState("");
  const link = useCommand("createInvitationLink");
  const invite = useCommand("inviteFromGitHub", { toastErrors: false, onSuccess: () => setName("") });
  return (
    <>
      <form
        className="flex flex-col gap-3 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          if (kind === "link") link.mutate({ role });
          else invite.mutate({ kind, name, role });
        }}
      >
        <SegmentedControl label="Invite by" options={WAYS} value={kind} onChange={(way) => setKind(way)} />
        <div className="flex flex-wrap items-end gap-2">
          {kind !== "link" && (
            <Field label={kind === "login" ? "Login" : "Organization’s name"} className="flex-1 basis-40">
              <Input {...VERBATIM} value={name} onChange={(event) => setName(event.target.value)} />
            </Field>
          )}
          <Field label="Role">
            <RoleSelect value={role} onChange={setRole} />
          </Field>
          <Button type="submit" variant="primary" loading={link.isPending || invite.isPending}>
            {kind === "link" ? "Create link" : "Invite"}
          </Button>
        </div>
        {kind !== "link" && invite.error && <Notice tone="danger">{invite.error.message}</Notice>}
        {kind !== "link" && !gitHubIsOn && (
          <Notice tone="warning">They can get in only once sign-in with GitHub is set up.</Notice>
        )}
      </form>
      {link.data && (
        <LinkDialog title="Invitation link" link={link.data} onClose={link.reset}>
          Whoever opens it gives a name and joins with the {link.variables.role} role.
        </LinkDialog>
      )}
    </>
  );
}
