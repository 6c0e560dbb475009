"use client";

import { Tooltip as Primitive } from "radix-ui";
import type { FocusEvent, ReactElement, ReactNode } from "react";

export function TooltipProvider({ children }: { children: ReactNode }): ReactNode {
  return <Primitive.Provider delayDuration={400}>{children}</Primitive.Provider>;
}

interface TooltipProps {
  content: ReactNode;

  children: ReactElement;
}

export function Tooltip({ content, children }: TooltipProps): ReactNode {
  return (
    <Primitive.Root>
      <Primitive.Trigger asChild onFocus={skipUnlessKeyboard}>
        {children}
      </Primitive.Trigger>
      <Primitive.Portal>
        <Primitive.Content
          sideOffset={6}
          collisionPadding={8}
          className="z-50 flex max-w-72 items-center gap-2 rounded-md border bg-raised px-2 py-1 text-xs shadow-overlay"
        >
          {content}
        </Primitive.Content>
      </Primitive.Portal>
    </Primitive.Root>
  );
}

/** A menu or dialog returns the focus to its button when it closes. That should not open the button's tooltip. */
function skipUnlessKeyboard(event: FocusEvent<HTMLElement>): void {
  if (!event.currentTarget.matches(":focus-visible")) event.preventDefault();
}
