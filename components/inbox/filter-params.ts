import { createLoader, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { INBOX_VIEWS } from "@/lib/review/inbox";

export const FILTER_PARAMS = {
  search: parseAsString.withDefault(""),
  repository: parseAsString.withDefault(""),
  view: parseAsStringLiteral(INBOX_VIEWS).withDefault("all"),
};

export const loadInboxFilter = createLoader(FILTER_PARAMS);
