export type { CommandName, Input, Output, QueryName } from "@/lib/services/registry";
