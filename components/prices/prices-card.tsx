"use client";

import { Plus } from "lucide-react";
import { useQueryState } from "nuqs";
import { useState, type ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { QueryError } from "@/components/ui/query-error";
import type { PriceRow } from "@/lib/services/settings/prices";
import { PriceDialog } from "./price-dialog";
import { PriceTable } from "./price-table";

export function PricesCard(): ReactNode {
  const query = useAppQuery("getPrices", {});
  const canEdit = useCan("admin");
  const [adding, setAdding] = useQueryState("add");
  const [editing, setEditing] = useState<PriceRow | null>(null);
  const [resetting, setResetting] = useState(false);
  const { rows = [], date } = query.data ?? {};

  const actions = (
    <div className="flex gap-2">
      {rows.some(({ origin }) => origin !== "list") && (
        <Button size="sm" variant="ghost" onClick={() => setResetting(true)}>
          Reset all
        </Button>
      )}
      <Button size="sm" onClick={() => setAdding("")}>
        <Plus aria-hidden />
        Add price
      </Button>
    </div>
  );
  return (
    <Card
      title="Prices"
      description={
        date &&
        `US dollars per million tokens, as of ${date}, for the models that this workspace uses or edited. Others have their list price.`
      }
      action={canEdit && actions}
      className="p-0"
    >
      <QueryError query={query} className="m-4" />
      {rows.length > 0 && <PriceTable rows={rows} onEdit={canEdit ? setEditing : undefined} />}
      {date && rows.length === 0 && (
        <p className="p-4 text-muted">A model’s price appears here once a connection or an agent names it.</p>
      )}
      {!canEdit && <p className="border-t px-4 py-3 text-muted">Only an admin can change this.</p>}
      {canEdit && adding !== null && <PriceDialog model={adding} onClose={() => setAdding(null)} />}
      {editing && <PriceDialog model={editing.model} row={editing} onClose={() => setEditing(null)} />}
      {resetting && <ResetDialog onClose={() => setResetting(false)} />}
    </Card>
  );
}

function ResetDialog({ onClose }: { onClose(): void }): ReactNode {
  const reset = useCommand("resetPrices", { toastErrors: false, onSuccess: onClose });
  return (
    <ConfirmDialog
      title="Reset to the list prices?"
      description="Every price that was added or changed here is lost."
      confirmLabel="Reset prices"
      command={reset}
      onConfirm={() => reset.mutate({})}
      onClose={onClose}
    />
  );
}
