"use client";

import type { ReactNode } from "react";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { usePermission } from "./use-permission";

const STANDING = {
  granted: "They are on. Turn them off in the browser’s settings for this site.",
  denied: "The browser blocks them. Allow them in its settings for this site.",
  unavailable: "This browser cannot show them here. Most need an HTTPS address.",
};

export function BrowserCard(): ReactNode {
  const { permission, ask } = usePermission();
  if (!useCan("review")) return null;
  return (
    <Card
      title="In this browser"
      description="A notification when a review that you asked for ends, while a tab of this workspace is open."
    >
      {permission === "default" ? (
        <Button onClick={ask}>Turn on browser notifications</Button>
      ) : (
        <p className="min-h-5">{permission && STANDING[permission]}</p>
      )}
    </Card>
  );
}
