import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered on demand, so a prefetch costs the server requests and brings nothing that a click can show. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
