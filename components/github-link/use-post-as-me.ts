import { useQueryClient } from "@tanstack/react-query";
import { queryKey } from "@/components/data/query-key";
import type { Output } from "@/components/data/types";
import { useCommand } from "@/components/data/use-command";

/** Remembers the choice, and shows it at once. */
export function useSetPostAsMe(): (asMe: boolean) => void {
  const client = useQueryClient();
  const { mutate } = useCommand("setPostAsMe", {
    scope: { id: "post-as-me" },
    onMutate: ({ asMe }) =>
      client.setQueryData<Output<"getGitHubLink">>(queryKey("getGitHubLink", {}), (link) => link && { ...link, asMe }),
  });
  return (asMe) => mutate({ asMe });
}
