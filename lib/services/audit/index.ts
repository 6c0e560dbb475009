export { getAuditLog } from "./get-audit-log";
