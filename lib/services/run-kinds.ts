import { runTrial, trialKind } from "./commands/trial";
import { arenaKind } from "./evolution/start-arena";
import { runArena } from "./evolution/run-arena";
import { fixKind } from "./fixes/fix-kind";
import { runFix } from "./fixes/run-fix";
import { panelKind } from "./panels/panel-kind";
import { runPanel } from "./panels/run-panel";
import { followUpReview, runPipelineGraph } from "./pipelines/work";
import { answerStored } from "./questions/answer";
import { questionKind } from "./questions/ask-question";
import { replayKind } from "./replay/open-replay";
import { runReplay } from "./replay/run-replay";
import { pipelineKind } from "./reviews/pipeline-kind";
import type { RunKinds } from "./runs/kind";

/** Every kind of run. It stands above the folders, as the registry does, since each of them imports `runs`. */
export const RUN_KINDS: RunKinds = {
  pipeline: { ...pipelineKind, work: runPipelineGraph, followUp: followUpReview },
  panel: { ...panelKind, work: runPanel },
  replay: { ...replayKind, work: runReplay },
  trial: { ...trialKind, work: runTrial },
  arena: { ...arenaKind, work: runArena },
  question: { ...questionKind, work: answerStored },
  fix: { ...fixKind, work: runFix },
};
