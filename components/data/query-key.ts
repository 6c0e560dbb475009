import type { DataTag } from "@tanstack/react-query";
import type { Input, Output, QueryName } from "./types";

/** The key carries the output's type, so `getQueryData` and `setQueryData` are typed. Each workspace has its own cache. */
export function queryKey<Name extends QueryName>(
  name: Name,
  input: Input<Name>,
): DataTag<[Name, Input<Name>], Output<Name>> {
  return [name, input] as DataTag<[Name, Input<Name>], Output<Name>>;
}
