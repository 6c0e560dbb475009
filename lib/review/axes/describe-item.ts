import type { CheckItem, VisualChange } from "./check-report";

export function needsDecision(item: CheckItem): boolean {
  return item.kind === "contract" ? item.breaking : item.kind !== "linter";
}

/** It is shown and can be decided on, but holds nothing back. */
export function onlyWarns(item: CheckItem): boolean {
  return item.kind === "secret" && !item.confident;
}

export function describeItem(item: CheckItem): string {
  switch (item.kind) {
    case "contract":
      return `${item.location} (${item.path}): ${item.description}`;
    case "visual":
      return `${item.path}: ${describeImageChange(item)}`;
    case "secret":
      return `${item.path}:${item.line} (${item.rule})`;
    case "untested":
      return item.path;
    case "linter":
      return item.tool;
  }
}

export function describeImageChange({ before, after, difference }: VisualChange): string {
  if (before === null) return "added";
  if (after === null) return "removed";
  if (!difference) return "changed";
  const { changedPixels, totalPixels } = difference;
  return `${changedPixels.toLocaleString("en-US")} of ${totalPixels.toLocaleString("en-US")} pixels changed`;
}
