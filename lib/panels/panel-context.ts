import type { AgentContext } from "@/lib/agents/start-agent";
import { readTools } from "@/lib/agents/tools/read-tools";
import type { Tool } from "@/lib/agents/tools/tool";
import type { Checkout } from "@/lib/ports/checkout";

export interface PanelContext extends AgentContext {
  /** What its agents may read; null for a subject that is tied to no repository. */
  checkout: Checkout | null;
}

export const MAX_PANEL_TURNS = 12;

export function toolsOf({ checkout }: PanelContext): Tool[] {
  return checkout ? readTools(checkout) : [];
}

export function languageRule({ settings }: PanelContext): string {
  return `Write in ${settings.language}. Code, paths and the values that tools list stay as they are.`;
}
