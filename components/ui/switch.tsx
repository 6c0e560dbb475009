"use client";

import { Switch as Primitive } from "radix-ui";
import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

interface SwitchProps extends Omit<ComponentProps<typeof Primitive.Root>, "children"> {
  label: ReactNode;
}

export function Switch({ label, className, ...props }: SwitchProps): ReactNode {
  return (
    <label className={cn("inline-flex items-center gap-2", className)}>
      <Primitive.Root
        className="h-4 w-7 shrink-0 rounded-full bg-line-control p-0.5 disabled:opacity-50 data-[state=checked]:bg-fg"
        {...props}
      >
        <Primitive.Thumb className="block size-3 rounded-full bg-canvas transition-transform data-[state=checked]:translate-x-3" />
      </Primitive.Root>
      {label}
    </label>
  );
}
