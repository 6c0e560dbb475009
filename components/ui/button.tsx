"use client";

import type { LucideIcon } from "lucide-react";
import type { ComponentProps, MouseEvent, ReactNode } from "react";
import { cn } from "./cn";
import { Link } from "./link";
import { Spinner } from "./spinner";
import { Tooltip } from "./tooltip";

const VARIANTS = {
  primary: "bg-fg text-canvas hover:bg-fg/85",
  secondary: "border border-line-strong bg-raised text-fg hover:bg-hover",
  ghost: "text-muted hover:bg-hover hover:text-fg aria-expanded:bg-hover",
  danger: "bg-danger text-canvas hover:bg-danger/90",
};
const SIZES = { sm: "h-7 px-2", md: "h-8 px-3" };

interface Look {
  variant?: keyof typeof VARIANTS;
  size?: keyof typeof SIZES;
}

function lookOf({ variant = "secondary", size = "md" }: Look): string {
  return cn(
    "inline-flex shrink-0 items-center justify-center gap-1.5 rounded-md text-sm font-medium whitespace-nowrap select-none",
    "disabled:cursor-not-allowed disabled:opacity-50 aria-disabled:cursor-progress [&>svg]:size-3.5 [&>svg]:shrink-0",
    VARIANTS[variant],
    SIZES[size],
  );
}

export interface ButtonProps extends ComponentProps<"button">, Look {
  /** Shows a spinner in place of any icon and ignores presses. Unlike `disabled`, it keeps the focus. */
  loading?: boolean;
}

export function Button({ variant, size, loading, className, children, onClick, ...props }: ButtonProps): ReactNode {
  return (
    <button
      type="button"
      // Until a form's handler has loaded, Enter would load the page again and lose the text. This method sends nothing.
      formMethod={props.type === "submit" ? "dialog" : undefined}
      aria-disabled={loading || undefined}
      onClick={loading ? (event: MouseEvent): void => event.preventDefault() : onClick}
      className={cn(lookOf({ variant, size }), loading && "[&>svg:not(:first-child)]:hidden", className)}
      {...props}
    >
      {loading && <Spinner />}
      {children}
    </button>
  );
}

export function ButtonLink({ variant, size, className, ...props }: ComponentProps<typeof Link> & Look): ReactNode {
  return <Link className={cn(lookOf({ variant, size }), className)} {...props} />;
}

/** A link to an address outside this app's pages, which the router must not handle. */
export function ButtonAnchor({ variant, size, className, ...props }: ComponentProps<"a"> & Look): ReactNode {
  return <a className={cn(lookOf({ variant, size }), className)} {...props} />;
}

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Its accessible name and its tooltip. */
  label: string;
}

export function IconButton({ icon: Icon, label, variant = "ghost", className, ...props }: IconButtonProps): ReactNode {
  return (
    <Tooltip content={label}>
      <Button aria-label={label} variant={variant} className={cn("aspect-square px-0", className)} {...props}>
        <Icon aria-hidden />
      </Button>
    </Tooltip>
  );
}
