import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";
import { Notice } from "@/components/ui/notice";
import { userOf } from "@/lib/auth/resolve-caller";

export const metadata: Metadata = { title: "Sign in" };

export default async function SignInPage(props: { searchParams: Promise<{ error?: string }> }): Promise<ReactNode> {
  if (await userOf(await headers())) redirect("/");
  const { error } = await props.searchParams;
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 px-5 pb-24">
      <Logo className="size-8" />
      <h1 className="text-xl font-semibold tracking-tight">Sign in to Control Center</h1>
      {error && (
        <Notice tone="warning" title="That link has expired or was already used">
          Each link works once. Print a new one with the command below.
        </Notice>
      )}
      <p className="text-base text-muted">
        There is no password. Control Center prints a sign-in link in the terminal when it starts. For another, run this
        on that machine, in Control Center’s folder:
      </p>
      <code className="rounded-md border bg-subtle px-3 py-2.5 font-mono select-all">
        npx control-center login-link
      </code>
    </main>
  );
}
