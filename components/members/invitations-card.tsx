"use client";

import { useState, type ReactNode } from "react";
import { useCommand } from "@/components/data/use-command";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import type { AdmissionRow } from "@/lib/services/members/get-members";
import { InviteForm } from "./invite-form";
import { ROLE_LABELS } from "./role-select";

export function InvitationsCard({
  admissions,
  gitHubIsOn,
}: {
  admissions: AdmissionRow[];
  gitHubIsOn: boolean;
}): ReactNode {
  return (
    <Card
      title="Invitations"
      description="Nobody else gets in. Control Center sends no mail, so tell them yourself."
      className="p-0"
    >
      <InviteForm gitHubIsOn={gitHubIsOn} />
      <ul className="divide-y border-t empty:hidden">
        {admissions.map((admission) => (
          <AdmissionItem key={admission.id} admission={admission} />
        ))}
      </ul>
    </Card>
  );
}

function wordsFor({ kind, name, expiresAt }: AdmissionRow): [title: string, standing: string] {
  const expiry = `expires ${expiresAt?.slice(0, 10)}`;
  switch (kind) {
    case "link":
      return ["Invitation link", expiry];
    case "sign_in":
      return [`Sign-in link for ${name}`, expiry];
    case "login":
      return [`@${name}`, "joins at their next sign-in with GitHub"];
    case "organization":
      return [`Everyone in ${name}`, "until they leave it"];
  }
}

function AdmissionItem({ admission }: { admission: AdmissionRow }): ReactNode {
  const [title, standing] = wordsFor(admission);
  const [confirming, setConfirming] = useState(false);
  const removesPeople = admission.kind === "organization";
  const command = useCommand("revokeAdmission", { toastErrors: !removesPeople });
  const revoke = (): void => command.mutate({ admissionId: admission.id });
  return (
    <li className="flex items-center gap-3 px-4 py-2.5">
      <div className="min-w-0 flex-1 wrap-anywhere">
        <p className="font-medium">{title}</p>
        <p className="text-xs/5 text-muted">
          {ROLE_LABELS[admission.role]} · {standing}
        </p>
      </div>
      <Button
        size="sm"
        variant="ghost"
        aria-label={`Revoke: ${title}`}
        loading={command.isPending}
        onClick={removesPeople ? () => setConfirming(true) : revoke}
      >
        Revoke
      </Button>
      {confirming && (
        <ConfirmDialog
          title={`Stop admitting ${admission.name}?`}
          description="Everyone who came through that organization is removed from this workspace at once, with their API tokens and triggers."
          confirmLabel="Revoke and remove them"
          command={command}
          onConfirm={revoke}
          onClose={() => setConfirming(false)}
        />
      )}
    </li>
  );
}
