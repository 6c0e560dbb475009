import { createLoader, parseAsString, parseAsStringLiteral } from "nuqs/server";
import { DEFAULT_PERIOD, PERIODS } from "@/lib/review/insights/period";

export const FILTER_PARAMS = {
  period: parseAsStringLiteral(PERIODS).withDefault(DEFAULT_PERIOD),
  repository: parseAsString.withDefault(""),
};

export const loadInsightsFilter = createLoader(FILTER_PARAMS);
