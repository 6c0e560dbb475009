import { usePathname, useRouter } from "next/navigation";
import { useEffect, useRef, useSyncExternalStore } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { pullHref } from "@/components/links";
import type { PassNews } from "@/lib/services/notifications/pass-news";
import { currentPermission } from "./use-permission";

/** A hidden tab holds no event stream, and is where a notification matters most. */
const HIDDEN_POLL_MS = 15_000;

function onVisibilityChange(listener: () => void): () => void {
  document.addEventListener("visibilitychange", listener);
  return () => document.removeEventListener("visibilitychange", listener);
}

export function subjectOf({ pull, title }: PassNews): string {
  return `${pull.owner}/${pull.repo}#${pull.number} ${title}`;
}

/** The ended passes that the person has not looked at. Having a pass's Review tab in view counts as looking. */
export function useNews(): PassNews[] {
  const workspace = useWorkspace();
  const path = usePathname().toLowerCase();
  const hidden = useSyncExternalStore(
    onVisibilityChange,
    () => document.hidden,
    () => false,
  );
  const { data } = useAppQuery(
    "getNotifications",
    {},
    { refetchInterval: hidden && HIDDEN_POLL_MS, refetchIntervalInBackground: true },
  );
  const inView = hidden
    ? undefined
    : data?.find(({ pull }) => pullHref(workspace, pull, "review").toLowerCase() === path);

  const { mutate: markSeen } = useCommand("markSeen", {
    toastErrors: false,
    changeOf: () => ({ sort: "notifications" }),
  });
  const { passId, attempt } = inView ?? {};
  useEffect(() => {
    if (passId) markSeen({ passIds: [passId] });
  }, [passId, attempt, markSeen]);

  useBrowserNotifications(data, inView);
  return data?.filter((news) => news !== inView) ?? [];
}

/** Only for what ends while the page is open. The tag keeps several tabs from each showing one. */
function useBrowserNotifications(all: PassNews[] | undefined, inView: PassNews | undefined): void {
  const workspace = useWorkspace();
  const router = useRouter();
  const known = useRef<Set<string>>(null);
  useEffect(() => {
    if (!all) return;
    const tagOf = ({ passId, attempt }: PassNews): string => `${passId}/${attempt}`;
    const fresh = all.filter(
      (news) => known.current?.has(tagOf(news)) === false && !(news === inView && document.hasFocus()),
    );
    known.current = new Set(all.map(tagOf));
    if (fresh.length === 0 || currentPermission() !== "granted") return;
    for (const news of fresh) {
      try {
        new Notification(news.headline, { body: subjectOf(news), tag: tagOf(news) }).onclick = () => {
          window.focus();
          router.push(pullHref(workspace, news.pull, "review"));
        };
      } catch {
        // Chrome on Android grants the permission, yet notifies only from a service worker. The badge remains.
      }
    }
  }, [all, inView, router, workspace]);
}
