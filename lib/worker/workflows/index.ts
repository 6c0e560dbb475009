import { arenaWorkflow } from "./arena";
import { botEventWorkflow, botNoteWorkflow } from "./bot";
import { panelWorkflow } from "./panel";
import { publishWorkflow } from "./publish";
import { questionWorkflow } from "./question";
import { replayWorkflow } from "./replay";
import { reviewWorkflow } from "./review";
import type { Workflow } from "./workflow";

export const WORKFLOWS: Workflow[] = [
  reviewWorkflow,
  questionWorkflow,
  panelWorkflow,
  replayWorkflow,
  arenaWorkflow,
  publishWorkflow,
  botEventWorkflow,
  botNoteWorkflow,
];
