import { redirect } from "next/navigation";
import { settingsHref } from "@/components/links";

export default async function Page({ params }: { params: Promise<{ workspace: string }> }): Promise<never> {
  redirect(settingsHref((await params).workspace));
}
