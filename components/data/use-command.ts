import { useMutation, useQueryClient, type UseMutationOptions, type UseMutationResult } from "@tanstack/react-query";
import { useMemo } from "react";
import { toast } from "sonner";
import type { Change } from "@/lib/review/workspace-change";
import { useWorkspaceData } from "./data-provider";
import { forgetLatest, unlessRepeated } from "./repeats";
import type { RequestError } from "./request-error";
import { sendCommand } from "./send-command";
import type { CommandName, Input, Output } from "./types";

type Options<Name extends CommandName, Context> = Omit<
  UseMutationOptions<Output<Name>, RequestError, Input<Name>, Context>,
  "mutationFn" | "meta"
> & {
  /** False when the caller shows the failure itself. */
  toastErrors?: boolean;
  /** What it changed, once it has worked. Without this, the page refreshes everything. */
  changeOf?(output: Output<Name>): Change;
};

/**
 * Live queries refresh by themselves after a command, whether it worked or not. So an optimistic update needs only
 * `setQueryData` in `onMutate`: no fetch overwrites it meanwhile, and the refresh undoes it after a refusal.
 *
 * A second press with the same input sends nothing and calls no handler, as `unlessRepeated` says.
 */
export function useCommand<Name extends CommandName, Context = unknown>(
  name: Name,
  options: Options<Name, Context> = {},
): UseMutationResult<Output<Name>, RequestError, Input<Name>, Context> {
  const mutation = useMutation(useMutationOptions(name, options));
  const { mutateAsync: send, reset: clear } = mutation;
  const controls = useMemo((): Pick<typeof mutation, "mutate" | "mutateAsync" | "reset"> => {
    const mutateAsync: typeof send = (...args) => unlessRepeated(send, args[0], () => send(...args));
    return {
      mutateAsync,
      mutate: (...args) => void mutateAsync(...args).catch(() => {}),
      reset() {
        forgetLatest(send);
        clear();
      },
    };
  }, [send, clear]);
  return { ...mutation, ...controls };
}

/** For a caller that shows nothing of how the command stands, and so need not render as it starts and ends. */
export function useSendCommand<Name extends CommandName>(
  name: Name,
  options: Options<Name, unknown>,
): (input: Input<Name>) => Promise<Output<Name>> {
  const client = useQueryClient();
  const mutationOptions = useMutationOptions(name, options);
  return (input) =>
    unlessRepeated(name, input, () => client.getMutationCache().build(client, mutationOptions).execute(input));
}

function useMutationOptions<Name extends CommandName, Context>(
  name: Name,
  { toastErrors = true, onMutate, changeOf, ...options }: Options<Name, Context>,
): UseMutationOptions<Output<Name>, RequestError, Input<Name>, Context> {
  const { slug, refresh, postpone } = useWorkspaceData();
  return {
    ...options,
    meta: { optimistic: onMutate !== undefined },
    mutationFn: (input) => sendCommand(slug, name, input) as Promise<Output<Name>>,
    onMutate:
      onMutate &&
      (async (...args) => {
        await postpone();
        return onMutate(...args);
      }),
    onError: (error, ...rest) => {
      if (toastErrors) toast.error(error.message);
      return options.onError?.(error, ...rest);
    },
    onSettled: (output, error, ...rest) => {
      refresh(error ? undefined : changeOf?.(output as Output<Name>));
      return options.onSettled?.(output, error, ...rest);
    },
  };
}
