import { botEventWorkflow, botNoteWorkflow } from "./bot";
import { publishWorkflow } from "./publish";
import { runWorkflow } from "./run";
import type { Workflow } from "./workflow";

export const WORKFLOWS: Workflow[] = [runWorkflow, publishWorkflow, botEventWorkflow, botNoteWorkflow];
