"use client";

import { RadioGroup } from "radix-ui";
import type { ReactNode } from "react";
import { cn } from "./cn";

interface SegmentedControlProps<Value extends string> {
  /** Names the group for assistive technology. */
  label: string;
  /** Null when none of the options is chosen. */
  value: Value | null;
  options: readonly { value: Value; label: ReactNode; disabled?: boolean }[];
  onChange(value: Value): void;
  disabled?: boolean;
  className?: string;
}

export function SegmentedControl<Value extends string>(props: SegmentedControlProps<Value>): ReactNode {
  return (
    <RadioGroup.Root
      aria-label={props.label}
      value={props.value}
      onValueChange={props.onChange}
      disabled={props.disabled}
      orientation="horizontal"
      className={cn("inline-flex h-7 w-fit max-w-full shrink-0 rounded-md bg-hover", props.className)}
    >
      {props.options.map(({ value, label, disabled }) => (
        <RadioGroup.Item
          key={value}
          value={value}
          disabled={disabled}
          className="inline-flex items-center gap-1.5 rounded-md border border-transparent px-2.5 font-medium whitespace-nowrap text-muted enabled:hover:text-fg disabled:opacity-50 aria-checked:border-line-strong aria-checked:bg-canvas aria-checked:text-fg [&>svg]:size-3.5"
        >
          {label}
        </RadioGroup.Item>
      ))}
    </RadioGroup.Root>
  );
}
