"use client";

import type { ReactNode } from "react";
import { Toaster as Sonner } from "sonner";

export function Toaster(): ReactNode {
  return (
    <Sonner
      position="bottom-right"
      // Clear of the dismissal bar, and of a tall dialog's buttons.
      className="[body:has([role=dialog])_&]:mb-26! [body:has([data-bottom-bar])_&]:mb-26 sm:[body:has([data-bottom-bar])_&]:mb-16 xl:[body:has([data-bottom-bar])_&]:mb-8"
      gap={8}
      toastOptions={{
        unstyled: true,
        classNames: {
          toast:
            "pointer-events-auto flex w-full items-center gap-2.5 rounded-lg border border-line-strong bg-raised px-3 py-2.5 font-sans text-sm text-fg shadow-overlay data-[expanded=false]:data-[front=false]:*:opacity-0",
          content: "min-w-0 flex-1 wrap-anywhere",
          title: "font-medium",
          description: "text-muted",
          icon: "relative size-4 shrink-0 [&>svg]:size-4",
          success: "[&_[data-icon]]:text-success",
          warning: "[&_[data-icon]]:text-warning",
          error: "[&_[data-icon]]:text-danger",
          actionButton: "h-7 shrink-0 rounded-md border border-line-strong px-2 font-medium hover:bg-hover",
        },
      }}
    />
  );
}
