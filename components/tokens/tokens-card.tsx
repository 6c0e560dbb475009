"use client";

import { Plus, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { toast } from "sonner";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { QueryError } from "@/components/ui/query-error";
import { RelativeTime } from "@/components/ui/relative-time";
import type { TokenSummary } from "@/lib/services/tokens/manage-api-tokens";
import { NewTokenDialog } from "./new-token-dialog";

export function TokensCard({ serverUrl }: { serverUrl: string }): ReactNode {
  const tokens = useAppQuery("listApiTokens", {});
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<TokenSummary | null>(null);
  return (
    <Card
      title="API tokens"
      description="A token acts as its owner in this workspace, and never does more than their role allows."
      action={
        <Button size="sm" onClick={() => setCreating(true)}>
          <Plus aria-hidden />
          New token
        </Button>
      }
      className="p-0"
    >
      <QueryError query={tokens} className="m-4" />
      {tokens.data?.length === 0 && <p className="px-4 py-8 text-center text-muted">No tokens yet.</p>}
      <ul className="divide-y">
        {tokens.data?.map((token) => (
          <li key={token.id} className="flex items-center gap-3 px-4 py-2.5">
            <Summary token={token} />
            <IconButton icon={Trash2} size="sm" label={`Revoke ${token.name}`} onClick={() => setRevoking(token)} />
          </li>
        ))}
      </ul>
      {creating && <NewTokenDialog serverUrl={serverUrl} onClose={() => setCreating(false)} />}
      {revoking && <RevokeDialog token={revoking} onClose={() => setRevoking(null)} />}
    </Card>
  );
}

function Summary({ token: { name, scopes, start, owner, createdAt, lastUsedAt } }: { token: TokenSummary }): ReactNode {
  return (
    <div className="min-w-0 flex-1 wrap-anywhere">
      <p className="flex flex-wrap items-center gap-1">
        <span className="mr-1 font-medium">{name}</span>
        {scopes.map((scope) => (
          <Badge key={scope}>{scope}</Badge>
        ))}
      </p>
      <p className="text-xs/5 text-muted">
        <span className="font-mono">{start}…</span> · created {owner && `by ${owner} `}
        <RelativeTime date={createdAt} /> · {lastUsedAt ? "last used " : "never used"}
        {lastUsedAt && <RelativeTime date={lastUsedAt} />}
      </p>
    </div>
  );
}

function RevokeDialog({ token, onClose }: { token: TokenSummary; onClose(): void }): ReactNode {
  const revoke = useCommand("revokeApiToken", {
    toastErrors: false,
    onSuccess() {
      toast.success(`Revoked ${token.name}`);
      onClose();
    },
  });
  return (
    <ConfirmDialog
      title={`Revoke ${token.name}?`}
      description="Whatever uses it loses access at once. The findings that it filed stay."
      confirmLabel="Revoke token"
      command={revoke}
      onConfirm={() => revoke.mutate({ tokenId: token.id })}
      onClose={onClose}
    />
  );
}
