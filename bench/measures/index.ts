import type { Measure } from "@/bench/row";
import { askAi } from "./ask-ai";
import { budget } from "./budget";
import { fairness } from "./fairness";
import { growth } from "./growth";
import { overhead } from "./overhead";
import { prefix } from "./prefix";
import { push } from "./push";
import { queue } from "./queue";
import { stored } from "./stored";
import { tabs } from "./tabs";
import { turns, webTurns } from "./turns";

/** In running order: first those that must not have the shared web app running beside them. */
export const MEASURES: Record<string, Measure> = {
  overhead,
  growth,
  budget,
  prefix,
  turns,
  queue,
  fairness,
  "web-turns": webTurns,
  push,
  "ask-ai": askAi,
  tabs,
  stored,
};
