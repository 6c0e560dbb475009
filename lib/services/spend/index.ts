export { getDailySpend } from "./daily-budget";
