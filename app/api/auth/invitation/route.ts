import { onward } from "@/app/api/auth/onward";
import { respond } from "@/app/api/respond";
import { inboxHref } from "@/components/links";
import { userOf } from "@/lib/auth/resolve-caller";
import { startSession } from "@/lib/auth/sign-in-link";
import { acceptLink } from "@/lib/services/members/accept-link";

const MAX_FORM_BYTES = 4_096;

/** Takes the form of the invitation page. Only a POST spends a link, so a chat's preview of it does not. */
export async function POST(request: Request): Promise<Response> {
  if (Number(request.headers.get("content-length") ?? Infinity) > MAX_FORM_BYTES) {
    return respond({ ok: false, error: { code: "too_large", message: "That is too long for a name." } });
  }
  const form = new URLSearchParams(await request.text());
  const token = form.get("token") ?? "";
  const outcome = await acceptLink(token, await userOf(request.headers), form.get("name") ?? "");
  if (outcome.status !== "accepted") {
    return onward({
      location: `/sign-in/invitation?${new URLSearchParams({ token, error: outcome.status })}`,
      cookies: [],
    });
  }
  const { slug, session } = outcome;
  const cookies = session ? await startSession(session.email, session.confinedTo, request.headers) : [];
  return onward({ location: inboxHref(slug), cookies });
}
