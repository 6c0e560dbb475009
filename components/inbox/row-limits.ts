import { INBOX_GROUPS, type InboxGroup } from "@/lib/review/inbox";

const FIRST_ROWS = 10;
export const MORE_ROWS = 100;

/** How many rows of each group a page opens with. Rendering them is most of its time. */
export const FIRST_LIMITS: Partial<Record<InboxGroup, number>> = Object.fromEntries(
  INBOX_GROUPS.map((group) => [group, FIRST_ROWS]),
);
