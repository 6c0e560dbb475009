import { expect, test, vi } from "vitest";
import { MemoryStore } from "@/lib/engine/memory-store";
import { checkoutOfChange } from "@/lib/git/testing/checkout-of";
import { NO_PLACE } from "@/lib/review/finding";
import { deriveFindings } from "@/lib/review/findings";
import { filing, ledger } from "@/lib/review/testing/ledgers";
import { addFindingTool } from "./add-finding-tool";

test("a dismissed finding that comes back worse reopens, though the first try stops between its writes", async () => {
  const past = { codeChanged: true, foundAgain: "no", check: null } as const;
  const stored = filing("old", "qa", { ...NO_PLACE, priority: "P2", state: "dismissed", past });
  const store = new MemoryStore();
  let writes = 0;
  const write = async (change: object) => {
    if (++writes === 2) throw new Error("The worker died.");
    Object.assign(stored, change);
  };
  vi.spyOn(store, "saveFiling").mockImplementation(({ priority }) => write({ priority }));
  vi.spyOn(store, "markFoundAgain").mockImplementation(() => write({ state: "open" }));
  const tool = addFindingTool({
    store,
    checkout: await checkoutOfChange({ "a.ts": "a\n" }, { "a.ts": "b\n" }),
    agent: "qa",
    scope: [],
    model: "model",
    learnedRules: [],
    earlier: { store, findings: async () => deriveFindings(ledger([stored]), "light").findings },
    isSettled: () => false,
  });

  const call = JSON.stringify({ ...stored, priority: "P0", earlier_finding: "old" });
  await expect(tool.call(call, "key")).rejects.toThrow("The worker died.");
  await tool.call(call, "key");
  expect(stored).toMatchObject({ state: "open", priority: "P0" });
});
