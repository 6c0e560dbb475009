import type { Metadata } from "next";
import { headers } from "next/headers";
import type { ReactNode } from "react";
import { Button, ButtonLink } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { userOf } from "@/lib/auth/resolve-caller";
import { findOpenLink, MAX_NAME } from "@/lib/services/members/accept-link";

export const metadata: Metadata = { title: "Invitation" };

const HEADING = "text-xl font-semibold tracking-tight wrap-anywhere";

export default async function InvitationPage(props: {
  searchParams: Promise<{ token?: string; error?: string }>;
}): Promise<ReactNode> {
  const { token, error } = await props.searchParams;
  const link = await findOpenLink(String(token));
  if (!link) {
    return (
      <>
        <h1 className={HEADING}>This link no longer works</h1>
        <p className="text-base text-muted">It was used or revoked, or it has expired. Ask an admin for a new one.</p>
        <ButtonLink href="/sign-in">Other ways to sign in</ButtonLink>
      </>
    );
  }
  const person = link.user ?? (await userOf(await headers()));
  if (person && error === "already-member") {
    return (
      <>
        <h1 className={HEADING}>You are in {link.workspace.name} already</h1>
        <p className="text-base text-muted">
          You are signed in as {person.name} by a link that does not open it. Ask one of its admins for a new sign-in
          link, or sign in with GitHub. This invitation is still unused.
        </p>
        <ButtonLink href="/">Go on as {person.name}</ButtonLink>
      </>
    );
  }
  const verb = link.user ? "Sign in" : "Join";
  return (
    <form method="post" action="/api/auth/invitation" className="flex flex-col gap-4">
      <h1 className={HEADING}>
        {link.user ? "Sign in to" : "Join"} {link.workspace.name}
      </h1>
      <p className="text-base text-muted">
        {link.user
          ? "This link opens that workspace only."
          : `You are invited to Control Center, with the ${link.role} role.`}{" "}
        It works once.
      </p>
      <input type="hidden" name="token" value={token} />
      <input type="hidden" name="request" value={crypto.randomUUID()} />
      {!person && (
        <Field
          label="Your name"
          hint="It stands beside what you triage and publish."
          error={error === "invalid-name" ? `Enter a name of up to ${MAX_NAME} characters.` : null}
        >
          <Input name="name" autoComplete="name" autoFocus required maxLength={MAX_NAME} />
        </Field>
      )}
      <Button type="submit" formMethod="post" variant="primary">
        {person ? `${verb} as ${person.name}` : verb}
      </Button>
    </form>
  );
}
