export { addTrigger, removeTrigger } from "./change-triggers";
export { decideApproval } from "./decide-approval";
export { getPipeline, listPipelines } from "./get-pipelines";
export { getPipelineRun, listPipelineRuns } from "./get-runs";
export { runPipeline } from "./run-pipeline";
export { deletePipeline, savePipeline } from "./save-pipeline";
