import { z } from "zod";
import { db } from "@/lib/db/client";
import type { Workspace } from "@/lib/db/generated/client";
import { listingOf, withListPrices, type HostedModel } from "@/lib/review/cost/list-prices";
import { priceEditsSchema, tableOfEdits, type PriceEdits } from "@/lib/review/cost/price-edits";
import { entryOf, priceOf, priceSchema, type Price, type PriceTable } from "@/lib/review/cost/prices";
import { recordEvent } from "@/lib/services/events";
import { defineCommand, defineQuery, type Caller } from "@/lib/services/use-case";
import { lockWorkspace } from "@/lib/services/workspaces/lock-workspace";
import { modelsInUse } from "./models-in-use";

export interface PriceRow {
  model: string;
  /** Null when the list has none, or it was removed. */
  price: Price | null;
  /** `other_name`: an edit under a shorter name, or another spelling, covers it. */
  origin: "list" | "other_name" | "changed" | "added";
}

const MODEL_HINT = "Give the model's name as its endpoint spells it, such as gpt-5.";
const modelSchema = z
  .string()
  .trim()
  .toLowerCase()
  .regex(/^[^_].{0,199}$/, MODEL_HINT);

/** What the workspace changed. `withListPrices` adds the rest. */
export function editedPricesOf({ priceEdits }: Pick<Workspace, "priceEdits">): PriceTable {
  return tableOfEdits(priceEditsSchema.parse(priceEdits));
}

/** The models that the workspace uses, then those whose price it edited. */
export const getPrices = defineQuery({
  permission: "read",
  input: z.object({}),
  async run({ workspaceId }): Promise<{ date: string; rows: PriceRow[] }> {
    const edited = editedPricesOf(await db().workspace.findUniqueOrThrow({ where: { id: workspaceId } }));
    const inUse = await modelsInUse(workspaceId);
    const prices = await withListPrices(edited, inUse);
    const used = inUse
      .filter(({ model }) => !Object.hasOwn(edited.models, model.toLowerCase()))
      .map(({ model }): PriceRow => {
        const origin = entryOf(edited, model) === undefined ? "list" : "other_name";
        return { model, price: priceOf(prices, model), origin };
      });
    const edits = await Promise.all(
      Object.entries(edited.models).map(async ([model, price]): Promise<PriceRow> => {
        return { model, price, origin: !price || (await isListed(model, inUse)) ? "changed" : "added" };
      }),
    );
    return { date: edited.date, rows: [...used, ...edits.sort((a, b) => a.model.localeCompare(b.model, "en"))] };
  },
});

/** Adds or changes a model's price; null removes it. */
export const setPrice = defineCommand({
  permission: "admin",
  input: z.object({ model: modelSchema, price: priceSchema.nullable() }),
  async run(caller, { model, price }) {
    const kept = price !== null || (await isListed(model, await modelsInUse(caller.workspaceId)));
    return editPrices(caller, (models) => (kept ? { ...models, [model]: price } : without(models, model)));
  },
});

/** Goes back to the list price of one model, or of all. */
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

async function isListed(model: string, inUse: HostedModel[]): Promise<boolean> {
  const baseUrl = inUse.find((used) => used.model.toLowerCase() === model)?.baseUrl;
  return (await listingOf({ model, baseUrl })) !== null;
}

function without(models: Edited, model: string): Edited {
  return Object.fromEntries(Object.entries(models).filter(([name]) => name !== model));
}
