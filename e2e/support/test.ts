import { register } from "node:module";
import type { BrowserContext } from "@playwright/test";
import { createSignInLink } from "@/lib/auth/sign-in-link";
import { localUrl } from "@/lib/config/addresses";
import { db } from "@/lib/db/client";
import { seedWorkspace } from "@/lib/db/testing/seed-workspace";
import type { Input, Output, UseCaseName } from "@/lib/services/registry";
import type { Caller } from "@/lib/services/use-case";
import { test as base } from "./conforming-test";

export { expect } from "@playwright/test";
export { expectAccessible } from "./expect-accessible";

// Playwright's loader knows no Markdown, so the use cases are imported only once this is in place.
register("../../scripts/markdown-loader.mjs", import.meta.url);

export interface TestWorkspace {
  id: string;
  slug: string;
  /** The address of its inbox. */
  url: string;
  caller: Caller;
  /** Runs a use case as the signed-in admin, for set-up. */
  invoke<Name extends UseCaseName>(name: Name, input: Input<Name>): Promise<Output<Name>>;
}

export async function signIn(context: BrowserContext, email: string) {
  await context.request.get(await createSignInLink(email, localUrl()), { maxRedirects: 0 });
}

/** A test that asks for `workspace` gets a new one, with its page signed in as the admin. Any other is a stranger. */
export const test = base.extend<{ workspace: TestWorkspace }>({
  baseURL: async ({}, use) => use(localUrl()),
  workspace: async ({ context }, use) => {
    const { workspace, user, caller } = await seedWorkspace();
    await signIn(context, user.email);
    await use({
      id: workspace.id,
      slug: workspace.slug,
      url: `${localUrl()}/w/${workspace.slug}`,
      caller,
      invoke: (name, input) => import("@/lib/services/registry").then(({ invoke }) => invoke(caller, name, input)),
    });
    // Or the shared worker would go on polling stand-ins that are gone.
    const where = { workspaceId: workspace.id };
    const never = new Date("2999-01-01");
    await db().repository.updateMany({ where, data: { nextSyncAt: never, nextPollAt: never } });
    await db().bot.updateMany({ where, data: { onSince: null, checksSince: null } });
  },
});
