import { onTestFinished } from "vitest";
import type { StandInGitHub, StandInPull, StandInRepository } from "@/lib/sample/github";
import { startTemporaryStandIn } from "./temporary-stand-in";

export interface Shop {
  standIn: StandInGitHub;
  repo: StandInRepository;
  pull: StandInPull;
  /** Belongs to `reviewer`, who may do everything. */
  token: string;
}

/** `line 1` to `line <count>`, with the given lines changed. */
export function numberedFile(count: number, changed: number[] = []): string {
  return Array.from({ length: count }, (_, i) => `${changed.includes(i + 1) ? "changed" : "line"} ${i + 1}\n`).join("");
}

/** For the running test: `acme/shop` with one pull request, whose hunks in `cart.ts` cover lines 7–13 and 27–33. */
export async function startShop(options: { private?: boolean } = {}): Promise<Shop> {
  const standIn = await startTemporaryStandIn();
  onTestFinished(() => standIn.close());
  const repo = await standIn.createRepository({
    owner: "acme",
    name: "shop",
    files: { "cart.ts": numberedFile(40) },
    ...options,
  });
  const pull = await repo.openPull({ title: "Change the cart", files: { "cart.ts": numberedFile(40, [10, 30]) } });
  return { standIn, repo, pull, token: await standIn.addUser("reviewer") };
}
