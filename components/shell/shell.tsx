"use client";

import { Search } from "lucide-react";
import { useRouter, useSelectedLayoutSegment } from "next/navigation";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { useLinkOutcome } from "@/components/github-link/use-link-outcome";
import { NotificationsMenu } from "@/components/notifications/notifications-menu";
import { SampleBanner } from "@/components/sample/sample-banner";
import { ShortcutHelp } from "@/components/shortcuts/shortcut-help";
import { ShortcutKeys } from "@/components/shortcuts/shortcut-keys";
import { useRepeatGuard } from "@/components/shortcuts/use-repeat-guard";
import { useShortcut } from "@/components/shortcuts/use-shortcut";
import { useTypingGuard } from "@/components/shortcuts/use-typing-guard";
import { Link } from "@/components/ui/link";
import { AccountMenu } from "./account-menu";
import { Palette } from "./palette";
import { SECTIONS, type Section } from "./sections";
import { useCan } from "./viewer";
import { WorkspaceMenu } from "./workspace-menu";

const NAV_ITEM =
  "flex h-8 items-center gap-2 rounded-md px-2 font-medium text-muted hover:bg-hover hover:text-fg aria-[current]:bg-hover aria-[current]:text-fg";

/** A sidebar on wide screens and a top bar on narrow ones. The window scrolls, unless the page is marked `data-fills-window`. */
export function Shell({ children }: { children: ReactNode }): ReactNode {
  useLinkOutcome();
  const [overlay, setOverlay] = useState<"palette" | "help" | null>(null);
  const canReview = useCan("review");
  const showHelp = (): void => setOverlay("help");
  useRepeatGuard();
  useTypingGuard();
  useShortcut("help", showHelp);
  useShortcut("palette", () => setOverlay(overlay ? null : "palette"), {
    whileTyping: true,
    inDialog: overlay === "palette",
  });

  return (
    <div className="flex min-h-dvh flex-col has-data-fills-window:h-dvh lg:flex-row">
      <a
        href="#content"
        className="fixed top-2 left-2 z-50 rounded-md border bg-raised px-3 py-1.5 font-medium not-focus:sr-only"
      >
        Skip to content
      </a>
      <header className="flex shrink-0 gap-0.5 border-b bg-subtle p-2 lg:sticky lg:top-0 lg:h-dvh lg:w-52 lg:flex-col lg:border-r lg:border-b-0">
        <WorkspaceMenu />
        <button type="button" onClick={() => setOverlay("palette")} className={`${NAV_ITEM} max-lg:ml-auto lg:mt-2`}>
          <Search aria-hidden className="size-4" />
          <span className="max-lg:sr-only">Search</span>
          <ShortcutKeys id="palette" className="ml-auto max-lg:hidden" />
        </button>
        {canReview && <NotificationsMenu className={NAV_ITEM} />}
        <nav aria-label="Main" className="flex gap-0.5 lg:flex-1 lg:flex-col">
          {SECTIONS.map((section) => (
            <SectionLink key={section.label} section={section} />
          ))}
        </nav>
        <AccountMenu onShowHelp={showHelp} />
      </header>
      <div className="flex min-h-0 min-w-0 flex-1 flex-col">
        <SampleBanner />
        <main id="content" tabIndex={-1} className="min-h-0 flex-1 outline-none">
          {children}
        </main>
      </div>
      <Palette open={overlay === "palette"} onClose={() => setOverlay(null)} onShowHelp={showHelp} />
      <ShortcutHelp open={overlay === "help"} onOpenChange={() => setOverlay(null)} />
    </div>
  );
}

function SectionLink({ section: { label, icon: Icon, href, segments, shortcut } }: { section: Section }): ReactNode {
  const target = href(useWorkspace());
  const router = useRouter();
  const isCurrent = segments.includes(useSelectedLayoutSegment());
  useShortcut(shortcut, () => router.push(target));
  return (
    <Link href={target} aria-current={isCurrent || undefined} className={NAV_ITEM}>
      <Icon aria-hidden className="size-4" />
      <span className="max-[52rem]:sr-only">{label}</span>
    </Link>
  );
}
