"use client";

import { Braces, ClipboardCopy, Download, FileText, ShieldCheck, type LucideIcon } from "lucide-react";
import { memo, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { fetchQuery } from "@/components/data/use-app-query";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { FileFormat } from "@/lib/review/report/render-export";
import { copyPrompt, saveFile, useExport } from "./export-actions";

const FORMATS: { format: FileFormat; label: string; icon: LucideIcon }[] = [
  { format: "markdown", label: "Markdown", icon: FileText },
  { format: "json", label: "JSON", icon: Braces },
  { format: "sarif", label: "SARIF", icon: ShieldCheck },
];

interface ExportMenuProps {
  passId: string;
  hasLiveFindings: boolean;
}

export const ExportMenu = memo(function ExportMenu({ passId, hasLiveFindings }: ExportMenuProps): ReactNode {
  const workspace = useWorkspace();
  const { pending, run } = useExport();
  const download = (format: FileFormat): void =>
    run(() => fetchQuery(workspace, "exportReview", { passId, format }).then(saveFile));
  return (
    <Menu
      trigger={
        <Button loading={pending}>
          <Download aria-hidden />
          Export
        </Button>
      }
    >
      <MenuItem
        icon={ClipboardCopy}
        disabled={!hasLiveFindings}
        onSelect={() => run(() => copyPrompt(workspace, { passId }))}
      >
        Copy as prompt
      </MenuItem>
      <MenuSeparator />
      {FORMATS.map(({ format, label, icon }) => (
        <MenuItem key={format} icon={icon} onSelect={() => download(format)}>
          Download {label}
        </MenuItem>
      ))}
    </Menu>
  );
});
