import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";

/** Text beside it must say what is happening. */
export function Spinner(): ReactNode {
  return <LoaderCircle aria-hidden className="size-3.5 shrink-0 animate-spin" />;
}
