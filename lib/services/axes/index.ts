export { decide } from "./decide";
export { rerunChecks } from "./rerun-checks";
export { setSandbox } from "./set-sandbox";
export { uploadSarif } from "./upload-sarif";
