import { createLoader, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { AUDIT_TOPICS } from "@/lib/services/audit/topics";

export const FILTER_PARAMS = {
  topic: parseAsStringLiteral(AUDIT_TOPICS).withDefault("all"),
  actor: parseAsString.withDefault(""),
  after: parseAsString.withDefault(""),
};

export const loadAuditFilter = createLoader(FILTER_PARAMS);
