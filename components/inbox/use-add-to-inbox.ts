"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { toast } from "sonner";
import { useWorkspace } from "@/components/data/data-provider";
import { useCommand } from "@/components/data/use-command";
import { pullHref } from "@/components/links";
import { plural } from "@/lib/util/format";

/** Whether searched text is worth offering to add: a URL, or `owner/repo#12`. */
export function looksLikeReference(text: string): boolean {
  return /^(https?:\/\/\S+|[\w-]+\/[\w.-]+#\d+)$/i.test(text.trim());
}

interface Options {
  onAdded?(): void;
  toastErrors?: boolean;
}

/** An added pull request opens at once. The command stays pending until its page is there. */
export function useAddToInbox({ onAdded, toastErrors }: Options = {}): AddCommand {
  const workspace = useWorkspace();
  const router = useRouter();
  const [navigating, navigate] = useTransition();
  const { mutate, reset, error, isPending } = useCommand("addToInbox", {
    toastErrors,
    onSuccess(added) {
      navigate(() => {
        if (added.kind === "pull") router.push(pullHref(workspace, added));
        onAdded?.();
      });
      if (added.kind === "repository") {
        const description = plural(added.openPulls, "open pull request");
        toast.success(`Added ${added.owner}/${added.repo}`, { description });
      }
    },
  });
  return { mutate, reset, error, isPending: isPending || navigating };
}

interface AddCommand {
  mutate(input: { reference: string }): void;
  reset(): void;
  error: Error | null;
  isPending: boolean;
}
