import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { useWorkspaceData } from "./data-provider";
import { queryKey } from "./query-key";
import { unwrap, type RequestError } from "./request-error";
import type { Input, Output, QueryName } from "./types";

const MAX_URL_LENGTH = 2000;

type Options<Data, Selected> = Omit<UseQueryOptions<Data, RequestError, Selected>, "queryKey" | "queryFn" | "meta"> & {
  /** False keeps it from being fetched again at every change in the workspace: for what is costly or never changes. */
  live?: boolean;
};

/** Asks once, past the cache. */
export function fetchQuery<Name extends QueryName>(
  workspace: string,
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const path = `/api/w/${encodeURIComponent(workspace)}/queries/${name}`;
  const body = JSON.stringify(input) ?? "";
  const url = `${path}?input=${encodeURIComponent(body)}`;
  const response =
    url.length <= MAX_URL_LENGTH ? fetch(url, { signal }) : fetch(path, { method: "POST", body, signal });
  return unwrap(response.then((answer) => answer.json())) as Promise<Output<Name>>;
}

export function useAppQuery<Name extends QueryName, Selected = Output<Name>>(
  name: Name,
  input: Input<Name>,
  { live = true, ...options }: Options<Output<Name>, Selected> = {},
): UseQueryResult<Selected, RequestError> {
  const { slug, askInBatch } = useWorkspaceData();
  return useQuery<Output<Name>, RequestError, Selected>({
    ...options,
    queryKey: queryKey(name, input),
    // A batch is as slow as its slowest query, so the costly ones, and those that a person waits for, go alone.
    queryFn: ({ client, queryKey: key, signal }) =>
      live && client.getQueryData(key) !== undefined
        ? (unwrap(askInBatch(name, input)) as Promise<Output<Name>>)
        : fetchQuery(slug, name, input, signal),
    meta: { live },
  });
}
