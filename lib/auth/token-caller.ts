import { db } from "@/lib/db/client";
import { scopesOf, verifyToken } from "@/lib/services/tokens/token-store";
import type { Caller } from "@/lib/services/use-case";
import { callerIn } from "./resolve-caller";

/** The token's person, in the role that they have now. Null when the token is not valid. */
export async function callerOfToken(secret: string): Promise<Caller | null> {
  const id = await verifyToken(secret);
  if (id === null) return null;
  const token = await db().apiToken.findUnique({
    where: { id },
    include: { member: { select: { user: true, workspace: { select: { slug: true } } } } },
  });
  const caller = token && (await callerIn(token.member.workspace.slug, token.member.user));
  return caller && { ...caller, inPerson: undefined, token: { name: token.name, scopes: scopesOf(token) } };
}

/** Empty when the request has none. */
export function bearerToken(headers: Headers): string {
  return /^Bearer +(\S+)$/i.exec(headers.get("authorization") ?? "")?.[1] ?? "";
}
