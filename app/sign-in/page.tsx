import type { Metadata } from "next";
import { headers } from "next/headers";
import { redirect } from "next/navigation";
import type { ReactNode } from "react";
import { ButtonAnchor, ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SignInProblem } from "@/lib/auth/github-sign-in";
import { userOf } from "@/lib/auth/resolve-caller";
import { readSignInClient, signInStartUrl } from "@/lib/services/members/sign-in-client";

export const metadata: Metadata = { title: "Sign in" };

const PROBLEMS: Record<SignInProblem | "invalid-link" | "lapsed", [title: string, help: string]> = {
  "invalid-link": [
    "That link has expired or was already used",
    "Each link works once. Print a new one with the command below.",
  ],
  lapsed: [
    "Sign in with GitHub again",
    "That workspace cannot ask GitHub whether you are still in your organization, so it needs a sign-in each day. Your API tokens and triggers wait until then.",
  ],
  "not-invited": [
    "That GitHub account is not invited",
    "It is in no workspace, and in no organization that one admits. Ask an admin to invite your login. If your organization is admitted, it must let this app see its members.",
  ],
  "other-account": [
    "That GitHub account cannot be linked to you",
    "It belongs to someone else here, or you have linked another. Sign out first to use it.",
  ],
  "github-denied": ["The sign-in was declined on GitHub", "Try again, and authorize the app there."],
  "github-failed": [
    "The sign-in with GitHub did not go through",
    "Try again. If it keeps failing, the owner should check the client ID, the secret and the callback URL.",
  ],
  "github-off": ["Sign-in with GitHub is not set up", "Ask an admin for an invitation link."],
};

export default async function SignInPage(props: { searchParams: Promise<{ error?: string }> }): Promise<ReactNode> {
  const { error } = await props.searchParams;
  const problem = Object.entries(PROBLEMS).find(([name]) => name === error)?.[1];
  const user = await userOf(await headers());
  if (user && !problem) redirect("/");
  return (
    <>
      <h1 className="text-xl font-semibold tracking-tight">Sign in to Control Center</h1>
      {problem && (
        <Notice tone="warning" title={problem[0]}>
          {problem[1]}
        </Notice>
      )}
      {user && error !== "lapsed" && <ButtonLink href="/">Go on as {user.name}</ButtonLink>}
      {(await readSignInClient()) && (
        <ButtonAnchor variant="primary" href={signInStartUrl()}>
          Sign in with GitHub
        </ButtonAnchor>
      )}
      <p className="text-base text-muted">
        There is no password. An admin of your workspace can send you a link. If you run Control Center yourself, this
        prints yours, on that machine. In a checkout, put npx first.
      </p>
      <code className="rounded-md border bg-subtle px-3 py-2.5 font-mono select-all">control-center login-link</code>
    </>
  );
}
