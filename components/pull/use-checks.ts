import type { UseQueryResult } from "@tanstack/react-query";
import type { RequestError } from "@/components/data/request-error";
import { useAppQuery } from "@/components/data/use-app-query";
import type { CiResults } from "@/lib/github/types";
import { usePull } from "./pull-context";

const PENDING_POLL_MS = 30_000;

/** The CI checks of the pull request's head. */
export function useChecks(): UseQueryResult<CiResults, RequestError> {
  const { address, pull } = usePull();
  return useAppQuery(
    "getChecks",
    { ...address, headSha: pull.headSha },
    {
      live: false,
      refetchInterval: ({ state }) =>
        state.data?.checks.some((check) => check.state === "pending") === true && PENDING_POLL_MS,
    },
  );
}
