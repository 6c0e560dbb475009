import type { LocalSource } from "@/lib/git/local-checkout";
import type { Checkout } from "@/lib/ports/checkout";
import type { Host } from "@/lib/ports/host";
import type { ReviewedPull } from "./publish";

/** The change that a command works on. Its words are redacted. */
export interface Subject {
  checkout: Checkout;
  /** Tells its repository from every other. */
  repository: string;
  local?: LocalSource;
  /** A local branch has neither of these. */
  host?: Host;
  pullRequest?: ReviewedPull;
  title: string;
  description: string;
  close?(): Promise<void>;
}
