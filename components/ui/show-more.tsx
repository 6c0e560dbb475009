import type { ReactNode } from "react";
import { Button } from "./button";

interface ShowMoreProps {
  /** A list's query, which keeps its earlier rows while it fetches more. */
  query: { data?: { hasMore: boolean }; isPlaceholderData: boolean };
  onClick(): void;
}

export function ShowMore({ query, onClick }: ShowMoreProps): ReactNode {
  if (!query.data?.hasMore) return null;
  return (
    <Button className="m-4" loading={query.isPlaceholderData} onClick={onClick}>
      Show more
    </Button>
  );
}
