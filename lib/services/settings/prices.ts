import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";
import { LIST_PRICES } from "@/lib/review/cost/list-prices";
import { applyPriceEdits, priceEditsSchema, type PriceEdits } from "@/lib/review/cost/price-edits";
import { priceSchema, type Price, type PriceTable } from "@/lib/review/cost/prices";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";

export interface PriceRow {
  model: string;
  /** Null for a built-in one that was removed. */
  price: Price | null;
  origin: "built_in" | "changed" | "added";
}

const MODEL_HINT = "Give the model's name as its endpoint spells it, such as gpt-5.";
const modelSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^_].{0,199}$/, MODEL_HINT);

export function pricesOf({ priceEdits }: Pick<Workspace, "priceEdits">): PriceTable {
  return applyPriceEdits(LIST_PRICES, priceEditsSchema.parse(priceEdits));
}

export const getPrices = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<{ date: string; rows: PriceRow[] }> {
    const workspace = await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } });
    const edited = priceEditsSchema.parse(workspace.priceEdits).models;
    const rows = Object.entries({ ...LIST_PRICES.models, ...edited }).map(([model, price]): PriceRow => {
      if (!Object.hasOwn(edited, model)) return { model, price, origin: "built_in" };
      return { model, price, origin: isBuiltIn(model) ? "changed" : "added" };
    });
    return { date: pricesOf(workspace).date, rows: rows.sort(editedFirst) };
  },
});

function editedFirst(a: PriceRow, b: PriceRow): number {
  return Number(a.origin === "built_in") - Number(b.origin === "built_in") || a.model.localeCompare(b.model, "en");
}

/** Adds or changes a model's price; null removes it. */
export const setPrice = defineCommand({
  permission: "admin",
  input: z.object({ model: modelSchema, price: priceSchema.nullable() }),
  run: (caller, { model, price }) =>
    editPrices(caller, (models) =>
      price || isBuiltIn(model) ? { ...models, [model]: price } : without(models, model),
    ),
});

/** Goes back to the built-in price of one model, or to the whole built-in table. */
export const resetPrices = defineCommand({
  permission: "admin",
  input: z.object({ model: modelSchema.optional() }),
  run: (caller, { model }) => editPrices(caller, (models) => (model ? without(models, model) : {})),
});

type Edited = PriceEdits["models"];

function editPrices(caller: Caller, edit: (models: Edited) => Edited): Promise<null> {
  return db().$transaction(async (tx) => {
    const { id, priceEdits } = await lockWorkspace(tx, caller.workspaceId);
    const from = priceEditsSchema.parse(priceEdits);
    const to = { date: new Date().toISOString().slice(0, 10), models: edit(from.models) };
    await tx.workspace.update({ where: { id }, data: { priceEdits: to } });
    await recordEvent(tx, caller, "prices.changed", id, { from, to });
    return null;
  });
}

function isBuiltIn(model: string): boolean {
  return Object.hasOwn(LIST_PRICES.models, model);
}

function without(models: Edited, model: string): Edited {
  return Object.fromEntries(Object.entries(models).filter(([name]) => name !== model));
}
