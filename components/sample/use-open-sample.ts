"use client";

import { useRouter } from "next/navigation";
import { useTransition } from "react";
import { useCommand } from "@/components/data/use-command";
import { inboxHref } from "@/components/links";

export function useOpenSample(): { open(): void; opening: boolean } {
  const router = useRouter();
  const [navigating, navigate] = useTransition();
  const command = useCommand("openSample", { onSuccess: ({ slug }) => navigate(() => router.push(inboxHref(slug))) });
  return { open: () => command.mutate({}), opening: command.isPending || navigating };
}
