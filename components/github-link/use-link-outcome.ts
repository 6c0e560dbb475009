import { useEffect } from "react";
import { toast } from "sonner";
import { LINK_OUTCOME_PARAM, LINK_PROBLEMS } from "@/lib/review/github-link";

/** Says how linking went, on whichever page the person returns to from GitHub. */
export function useLinkOutcome(): void {
  useEffect(() => {
    // The router and the toaster begin to listen in effects that run after this one.
    const timer = setTimeout(() => {
      const page = new URL(location.href);
      const outcome = page.searchParams.get(LINK_OUTCOME_PARAM);
      if (outcome === null) return;
      const problem = new Map(Object.entries(LINK_PROBLEMS)).get(outcome);
      if (problem) toast.error(problem);
      else if (outcome === "linked") toast.success("GitHub is linked");
      page.searchParams.delete(LINK_OUTCOME_PARAM);
      history.replaceState(null, "", page);
    });
    return () => clearTimeout(timer);
  }, []);
}
