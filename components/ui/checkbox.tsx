"use client";

import { Check } from "lucide-react";
import { Checkbox as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

interface CheckboxProps extends Omit<ComponentProps<typeof Primitive.Root>, "children"> {
  /** Without one, give it an `aria-label`. */
  label?: ReactNode;
}

export function Checkbox({ label, className, ...props }: CheckboxProps): ReactNode {
  return (
    <label className={cn("inline-flex min-h-5 items-center gap-2", className)}>
      <Primitive.Root
        className="grid size-4 shrink-0 place-items-center rounded border border-line-control bg-canvas text-canvas not-data-[state=unchecked]:border-fg not-data-[state=unchecked]:bg-fg disabled:opacity-50"
        {...props}
      >
        <Primitive.Indicator className="[&>svg]:size-3 [&>svg]:stroke-3">
          <Check aria-hidden />
        </Primitive.Indicator>
      </Primitive.Root>
      {label}
    </label>
  );
}
