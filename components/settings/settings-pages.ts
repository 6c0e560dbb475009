import {
  AtSign,
  Bell,
  Bot,
  CircleDollarSign,
  FolderGit2,
  GraduationCap,
  KeyRound,
  Plug,
  ScrollText,
  SlidersHorizontal,
  Users,
  type LucideIcon,
} from "lucide-react";
import type { SettingsPage } from "@/components/links";

export const SETTINGS_PAGES: { page: SettingsPage; label: string; icon: LucideIcon }[] = [
  { page: "general", label: "General", icon: SlidersHorizontal },
  { page: "members", label: "Members", icon: Users },
  { page: "repositories", label: "Repositories", icon: FolderGit2 },
  { page: "connections", label: "Connections", icon: Plug },
  { page: "bot", label: "GitHub bot", icon: AtSign },
  { page: "agents", label: "Agents", icon: Bot },
  { page: "learned-rules", label: "Learned rules", icon: GraduationCap },
  { page: "prices", label: "Prices", icon: CircleDollarSign },
  { page: "notifications", label: "Notifications", icon: Bell },
  { page: "tokens", label: "API tokens", icon: KeyRound },
  { page: "audit", label: "Audit log", icon: ScrollText },
];
