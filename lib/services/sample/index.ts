export { getSampleReceipts } from "./get-sample-receipts";
export { openSample } from "./open-sample";
