import { expect, test } from "vitest";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import { invoke } from "@/lib/services/registry";

test("prices are added, changed, removed and reset", async () => {
  const { caller } = await seedWorkspace();
  const builtIn = await invoke(caller, "getPrices", {});
  const edits = async () => (await invoke(caller, "getPrices", {})).rows.filter(({ origin }) => origin !== "list");
  const price = { input: 1, output: 2 };
  await Promise.all([
    invoke(caller, "setPrice", { model: " GPT-5 ", price }),
    invoke(caller, "setPrice", { model: "gpt-4o", price: null }),
    invoke(caller, "setPrice", { model: "local", price }),
  ]);
  expect(await edits()).toEqual([
    { model: "gpt-4o", price: null, origin: "changed" },
    { model: "gpt-5", price, origin: "changed" },
    { model: "local", price, origin: "added" },
  ]);
  await expect(invoke(caller, "setPrice", { model: "local", price: { ...price, input: -1 } })).rejects.toThrow(
    "in dollars",
  );

  await invoke(caller, "setPrice", { model: "local", price: null });
  await invoke(caller, "resetPrices", { model: "gpt-4o" });
  expect(await edits()).toMatchObject([{ model: "gpt-5" }]);
  await invoke(caller, "resetPrices", {});
  expect(await invoke(caller, "getPrices", {})).toEqual(builtIn);
});
