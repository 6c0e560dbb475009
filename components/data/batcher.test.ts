import { expect, test, vi } from "vitest";
import { MAX_BATCH_SIZE } from "@/lib/services/query-batch";
import { createBatcher } from "./batcher";

test("a tick's queries share as few requests as fit, and each gets its own answer or the batch's refusal", async () => {
  const fetched = vi.spyOn(globalThis, "fetch").mockImplementation(async (_, init) => {
    const queries: { input: number }[] = JSON.parse(String(init?.body));
    return Response.json({ ok: true, data: queries.map(({ input }) => ({ ok: true, data: input })) });
  });
  const ask = createBatcher("main");
  const inputs = [...Array(MAX_BATCH_SIZE + 1).keys()];
  expect(await Promise.all(inputs.map((input) => ask("echo", input)))).toEqual(
    inputs.map((data) => ({ ok: true, data })),
  );
  expect(fetched).toHaveBeenCalledTimes(2);

  const refusal = { ok: false, error: { code: "unauthenticated", message: "Sign in." } };
  fetched.mockResolvedValue(Response.json(refusal));
  expect(await Promise.all([ask("echo", 1), ask("echo", 2)])).toEqual([refusal, refusal]);
});
