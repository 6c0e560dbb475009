"use client";

import { Check, type LucideIcon } from "lucide-react";
import { DropdownMenu } from "radix-ui";
import type { ComponentProps, ReactElement, ReactNode } from "react";
import { cn } from "./cn";

const ITEM = cn(
  "flex h-8 cursor-pointer items-center gap-2 rounded-md px-2 outline-none select-none data-highlighted:bg-hover",
  "data-disabled:cursor-not-allowed data-disabled:opacity-50 [&>svg]:size-3.5 [&>svg]:shrink-0",
);

interface MenuProps extends ComponentProps<typeof DropdownMenu.Content> {
  /** A `Button` or an `IconButton`. */
  trigger: ReactElement;
  /** Only for a menu that a key opens too. */
  open?: boolean;
  onOpenChange?(open: boolean): void;
}

export function Menu({ trigger, open, onOpenChange, className, ...props }: MenuProps): ReactNode {
  return (
    <DropdownMenu.Root modal={false} open={open} onOpenChange={onOpenChange}>
      <DropdownMenu.Trigger asChild>{trigger}</DropdownMenu.Trigger>
      <DropdownMenu.Portal>
        <DropdownMenu.Content
          align="end"
          sideOffset={4}
          collisionPadding={8}
          loop
          className={cn(
            "z-50 max-h-(--radix-dropdown-menu-content-available-height) max-w-80 min-w-48 animate-appear overflow-y-auto rounded-lg border border-line-strong bg-raised p-1 shadow-overlay outline-none",
            className,
          )}
          {...props}
        />
      </DropdownMenu.Portal>
    </DropdownMenu.Root>
  );
}

interface MenuItemProps extends ComponentProps<typeof DropdownMenu.Item> {
  icon?: LucideIcon;
  /** Shown at the far end, such as a shortcut's keys. */
  hint?: ReactNode;
  danger?: boolean;
}

/** With `asChild` its one child, such as a link, becomes the item and brings its own icon. */
export function MenuItem({ icon: Icon, hint, danger, className, children, ...props }: MenuItemProps): ReactNode {
  return (
    <DropdownMenu.Item className={cn(ITEM, danger ? "text-danger" : "[&>svg]:text-muted", className)} {...props}>
      {props.asChild ? (
        children
      ) : (
        <>
          {Icon && <Icon aria-hidden />}
          <span className="flex-1 truncate">{children}</span>
          {hint}
        </>
      )}
    </DropdownMenu.Item>
  );
}

export const MenuRadioGroup = DropdownMenu.RadioGroup;

export function MenuRadioItem({ children, ...props }: ComponentProps<typeof DropdownMenu.RadioItem>): ReactNode {
  return (
    <DropdownMenu.RadioItem className={cn(ITEM, "[&>svg]:text-muted")} {...props}>
      {children}
      <DropdownMenu.ItemIndicator className="ml-auto">
        <Check aria-hidden className="size-3.5" />
      </DropdownMenu.ItemIndicator>
    </DropdownMenu.RadioItem>
  );
}

export function MenuLabel({ children }: { children: ReactNode }): ReactNode {
  return <DropdownMenu.Label className="truncate px-2 py-1.5 text-xs text-muted">{children}</DropdownMenu.Label>;
}

export function MenuSeparator(): ReactNode {
  return <DropdownMenu.Separator className="-mx-1 my-1 h-px bg-line" />;
}
