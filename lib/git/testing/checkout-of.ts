import { onTestFinished } from "vitest";
import type { Checkout } from "@/lib/ports/checkout";
import { openLocalCheckout } from "../local-checkout";
import { fixtureRepo, type FixtureFiles, type FixtureRepo } from "./fixture-repo";

/** The repository's current commit against `main`, open for the running test. */
export async function checkoutOf(repo: FixtureRepo): Promise<Checkout> {
  const { checkout, close } = await openLocalCheckout({ repoDir: repo.dir, base: "main", head: "HEAD" });
  onTestFinished(close);
  return checkout;
}

/** A one-commit change on top of the `base` files. */
export function checkoutOfChange(base: FixtureFiles, change: FixtureFiles): Promise<Checkout> {
  const repo = fixtureRepo(base);
  repo.branch("change");
  repo.commit(change);
  return checkoutOf(repo);
}
