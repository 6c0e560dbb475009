import { usePathname, useRouter } from "next/navigation";
import { useWorkspace } from "@/components/data/data-provider";
import { pullHref, withQuery } from "@/components/links";
import { usePull } from "@/components/pull/pull-context";

/** Goes to an earlier pass, or with null to the latest: on Files if that is open, else on Review. */
export function useShowPass(): (pass: number | null) => void {
  const router = useRouter();
  const tab = usePathname().endsWith("/files") ? "files" : "review";
  const href = pullHref(useWorkspace(), usePull().address, tab);
  return (pass) => router.push(withQuery(href, { pass }));
}
