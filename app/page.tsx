import { notFound, redirect } from "next/navigation";
import { inboxHref } from "@/components/links";
import { requireUser } from "@/lib/auth/require-caller";
import { workspacesOf } from "@/lib/services/workspaces/workspaces-of";

export default async function HomePage(): Promise<never> {
  const { id, confinement } = await requireUser();
  const [first] = await workspacesOf(id, confinement?.workspaceIds);
  return first ? redirect(inboxHref(first.slug)) : notFound();
}
