"use client";

import { X } from "lucide-react";
import { Dialog as Primitive } from "radix-ui";
import { useRef, useState, type ComponentProps, type ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-6xl" };

interface DialogFrameProps extends ComponentProps<typeof Primitive.Content> {
  open: boolean;
  onOpenChange(open: boolean): void;
  size?: keyof typeof WIDTHS;
}

/** The bare modal panel. It gives the focus back to wherever it was, since a shortcut opens it with no trigger. */
export function DialogFrame({ open, onOpenChange, size = "md", className, ...props }: DialogFrameProps): ReactNode {
  const opener = useRef<HTMLElement>(null);
  return (
    <Primitive.Root open={open} onOpenChange={onOpenChange}>
      <Primitive.Portal>
        <Primitive.Overlay className="fixed inset-0 z-40 flex items-start justify-center bg-scrim p-2 sm:px-6 sm:pt-[9dvh] sm:pb-[6dvh]">
          <Primitive.Content
            onOpenAutoFocus={() => (opener.current = focusedControl())}
            // This runs a moment after closing, when another dialog may have taken the focus.
            onCloseAutoFocus={() => document.activeElement === document.body && opener.current?.focus()}
            className={cn(
              "flex max-h-full w-full animate-appear flex-col overflow-hidden rounded-xl border border-line-strong bg-canvas shadow-overlay outline-none",
              WIDTHS[size],
              className,
            )}
            {...props}
          />
        </Primitive.Overlay>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** A menu item is about to be removed, so the focus returns to the menu's button instead. */
function focusedControl(): HTMLElement | null {
  const focused = document.activeElement;
  const buttonId = focused?.closest("[role=menu]")?.getAttribute("aria-labelledby");
  if (buttonId) return document.getElementById(buttonId);
  return focused instanceof HTMLElement ? focused : null;
}

interface DialogProps extends Pick<DialogFrameProps, "open" | "onOpenChange" | "onInteractOutside" | "size"> {
  title: ReactNode;
  description?: ReactNode;
  /** Stays in view while the body scrolls. */
  footer?: ReactNode;
  /** For the body. */
  className?: string;
  children?: ReactNode;
}

export function Dialog({ title, description, footer, className, children, ...frame }: DialogProps): ReactNode {
  return (
    <DialogFrame {...frame} {...(description ? {} : { "aria-describedby": undefined })}>
      <div className="relative flex min-h-0 flex-col">
        <div className="px-5 pt-4 pr-12 pb-4">
          <Primitive.Title className="text-base font-semibold wrap-anywhere">{title}</Primitive.Title>
          {description && <Primitive.Description className="mt-1 text-muted">{description}</Primitive.Description>}
        </div>
        {children && <div className={cn("min-h-0 overflow-y-auto px-5 pt-0.5 pb-5", className)}>{children}</div>}
        {footer && (
          <div className="flex flex-wrap items-center justify-end gap-2 border-t bg-subtle px-5 py-3">{footer}</div>
        )}
        {/* Last in the tab order, so that opening the dialog focuses its first field. */}
        <Primitive.Close asChild>
          <Button aria-label="Close" variant="ghost" size="sm" className="absolute top-3 right-3 w-7 px-0">
            <X aria-hidden />
          </Button>
        </Primitive.Close>
      </div>
    </DialogFrame>
  );
}

/** The parts of `useCommand`'s result that a dialog uses. */
export interface DialogCommand {
  isPending: boolean;
  error: Error | null;
  isSuccess?: boolean;
  submittedAt?: number;
}

/** A dialog whose command has worked stays busy: it may be on the screen for seconds more, while the next page loads. */
export function useIsBusy(command: DialogCommand | undefined): boolean {
  const [beforeOpening] = useState(command?.submittedAt);
  if (!command) return false;
  return command.isPending || (command.isSuccess === true && command.submittedAt !== beforeOpening);
}
