import { createLoader, parseAsBoolean, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { INBOX_GROUPS, INBOX_VIEWS, type InboxGroup } from "@/lib/review/inbox";

export const FILTER_PARAMS = {
  search: parseAsString.withDefault(""),
  repository: parseAsString.withDefault(""),
  view: parseAsStringLiteral(INBOX_VIEWS).withDefault("all"),
};

/** Whether everyone else's pull requests are unfolded. It is in the address so that going back finds them so. */
export const OTHERS_PARAM = parseAsBoolean.withDefault(false);

export const loadInboxFilter = createLoader(FILTER_PARAMS);

const FIRST_ROWS = 10;
export const MORE_ROWS = 100;

/** How many rows of each group a page opens with. Rendering them is most of its time. */
export const FIRST_LIMITS: Partial<Record<InboxGroup, number>> = Object.fromEntries(
  INBOX_GROUPS.map((group) => [group, FIRST_ROWS]),
);
