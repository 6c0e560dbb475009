export { addTrigger, removeTrigger } from "./change-triggers";
