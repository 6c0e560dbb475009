import { redirectResponse } from "@/app/api/auth/redirect-response";
import { respond } from "@/app/api/respond";
import { inboxHref } from "@/components/links";
import type { Redirect } from "@/lib/auth/github-sign-in";
import { userOf } from "@/lib/auth/resolve-caller";
import { startSession } from "@/lib/auth/sign-in-link";
import { acceptLink } from "@/lib/services/members/accept-link";
import { once } from "@/lib/services/once";

const MAX_FORM_BYTES = 4_096;

/** Takes the form of the invitation page. Only a POST spends a link, so a chat's preview of it does not. */
export async function POST(request: Request): Promise<Response> {
  if (Number(request.headers.get("content-length") ?? Infinity) > MAX_FORM_BYTES) {
    return respond({ ok: false, error: { code: "too_large", message: "That is too long for a name." } });
  }
  const form = new URLSearchParams(await request.text());
  const [token, name, requestId] = [form.get("token") ?? "", form.get("name") ?? "", form.get("request")];
  const join = (): Promise<Redirect> => accept(token, name, request.headers);
  // A second click makes the browser drop the first answer, and the session's cookie with it. So both get the same.
  return redirectResponse(await (requestId ? once(["join", token, name, requestId], join) : join()));
}

async function accept(token: string, name: string, headers: Headers): Promise<Redirect> {
  const outcome = await acceptLink(token, await userOf(headers), name);
  if (outcome.status !== "accepted") {
    return { location: `/sign-in/invitation?${new URLSearchParams({ token, error: outcome.status })}`, cookies: [] };
  }
  const { slug, session } = outcome;
  const cookies = session ? await startSession(session.email, session.confinedTo, headers) : [];
  return { location: inboxHref(slug), cookies };
}
