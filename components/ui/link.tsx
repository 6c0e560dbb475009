import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Prefetching is off: every page is rendered on demand, so it would cost the server requests and speed up no click. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
