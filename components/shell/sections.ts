import { ChartColumn, FlaskConical, Inbox, Scale, Settings, Workflow, type LucideIcon } from "lucide-react";
import { casesHref, decisionsHref, inboxHref, insightsHref, pipelinesHref, settingsHref } from "@/components/links";
import type { ShortcutId } from "@/components/shortcuts/shortcuts";

export interface Section {
  label: string;
  icon: LucideIcon;
  href(workspace: string): string;
  /** The first path segments below the workspace that belong to it. */
  segments: (string | null)[];
  shortcut: ShortcutId;
}

/** The sidebar and the palette both list these. */
export const SECTIONS: Section[] = [
  { label: "Inbox", icon: Inbox, href: inboxHref, segments: [null, "pr"], shortcut: "goToInbox" },
  {
    label: "Pipelines",
    icon: Workflow,
    href: (workspace) => pipelinesHref(workspace),
    segments: ["pipelines"],
    shortcut: "goToPipelines",
  },
  {
    label: "Cases",
    icon: FlaskConical,
    href: (workspace) => casesHref(workspace),
    segments: ["cases"],
    shortcut: "goToCases",
  },
  { label: "Decisions", icon: Scale, href: decisionsHref, segments: ["decisions"], shortcut: "goToDecisions" },
  { label: "Insights", icon: ChartColumn, href: insightsHref, segments: ["insights"], shortcut: "goToInsights" },
  { label: "Settings", icon: Settings, href: settingsHref, segments: ["settings"], shortcut: "goToSettings" },
];
