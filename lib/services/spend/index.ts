export { getDailySpend } from "./get-daily-spend";
