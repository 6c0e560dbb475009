"use client";

import { ArrowLeftRight, Keyboard, type LucideIcon } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTheme } from "next-themes";
import { inboxHref, settingsHref } from "@/components/links";
import { SETTINGS_PAGES } from "@/components/settings/settings-pages";
import type { ShortcutId } from "@/components/shortcuts/shortcuts";
import { SECTIONS } from "./sections";
import { THEMES } from "./themes";
import { useViewer } from "./viewer";

export interface PaletteAction {
  label: string;
  icon: LucideIcon;
  shortcut?: ShortcutId;
  run(): void;
}

export function usePaletteActions(showHelp: () => void): PaletteAction[] {
  const { workspace, workspaces } = useViewer();
  const { setTheme } = useTheme();
  const router = useRouter();
  const goTo = (href: string) => (): void => router.push(href);
  return [
    ...SECTIONS.map(({ label, icon, href, shortcut }) => ({ label, icon, shortcut, run: goTo(href(workspace.slug)) })),
    ...SETTINGS_PAGES.map(({ page, label, icon }) => ({
      label: `Settings: ${label}`,
      icon,
      run: goTo(settingsHref(workspace.slug, page)),
    })),
    ...workspaces
      .filter(({ slug }) => slug !== workspace.slug)
      .map(({ slug, name }) => ({ label: `Switch to ${name}`, icon: ArrowLeftRight, run: goTo(inboxHref(slug)) })),
    ...THEMES.map(({ value, label, icon }) => ({ label: `Theme: ${label}`, icon, run: () => setTheme(value) })),
    { label: "Keyboard shortcuts", icon: Keyboard, shortcut: "help", run: showHelp },
  ];
}
