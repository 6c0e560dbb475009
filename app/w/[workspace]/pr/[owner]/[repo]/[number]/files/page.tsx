import type { ReactNode } from "react";
import { FilesTab } from "@/components/files/files-tab";

export default function FilesPage(): ReactNode {
  return <FilesTab />;
}
