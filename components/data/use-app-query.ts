import { useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { preload as preloadResource } from "react-dom";
import { useWorkspaceData } from "./data-provider";
import { queryKey } from "./query-key";
import { unwrap, type RequestError } from "./request-error";
import type { Input, Output, QueryName } from "./types";

const MAX_URL_LENGTH = 2000;

type Options<Data, Selected> = Omit<UseQueryOptions<Data, RequestError, Selected>, "queryKey" | "queryFn" | "meta"> & {
  /** False keeps it from being fetched again at every change in the workspace: for what is costly or never changes. */
  live?: boolean;
  /**
   * On a full page load, the browser asks for it as the HTML arrives, while the scripts still load. For what a page
   * waits for, and is too large for `Prefetch` to put into the HTML.
   */
  preload?: boolean;
};

function pathOf(workspace: string, name: QueryName): string {
  return `/api/w/${encodeURIComponent(workspace)}/queries/${name}`;
}

/** Null when the input is too long for a URL. */
function urlOf(workspace: string, name: QueryName, input: unknown): string | null {
  const url = `${pathOf(workspace, name)}?input=${encodeURIComponent(JSON.stringify(input) ?? "")}`;
  return url.length <= MAX_URL_LENGTH ? url : null;
}

/** Asks once, past the cache. */
export function fetchQuery<Name extends QueryName>(
  workspace: string,
  name: Name,
  input: Input<Name>,
  signal?: AbortSignal,
): Promise<Output<Name>> {
  const url = urlOf(workspace, name, input);
  const response = url
    ? fetch(url, { signal })
    : fetch(pathOf(workspace, name), { method: "POST", body: JSON.stringify(input), signal });
  return unwrap(response.then((answer) => answer.json())) as Promise<Output<Name>>;
}

export function useAppQuery<Name extends QueryName, Selected = Output<Name>>(
  name: Name,
  input: Input<Name>,
  { live = true, preload = false, ...options }: Options<Output<Name>, Selected> = {},
): UseQueryResult<Selected, RequestError> {
  const { slug, askInBatch } = useWorkspaceData();
  // Never in the browser, where the cache may answer, and the unused response would wait for a later fetch.
  const early = preload && typeof window === "undefined" && urlOf(slug, name, input);
  if (early) preloadResource(early, { as: "fetch", crossOrigin: "anonymous" });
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
