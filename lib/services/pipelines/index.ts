export { cancelRun, decideApproval, retryRun } from "./control-run";
export { getPipeline, listPipelines } from "./get-pipelines";
export { getPipelineRun, listPipelineRuns } from "./get-runs";
export { runPipeline } from "./run-pipeline";
export { deletePipeline, savePipeline } from "./save-pipeline";
