import type { Measure } from "@/bench/row";
import { askAi } from "./ask-ai";
import { budget } from "./budget";
import { growth } from "./growth";
import { overhead } from "./overhead";
import { prefix } from "./prefix";
import { push } from "./push";
import { stored } from "./stored";
import { tabs } from "./tabs";
import { turns, webTurns } from "./turns";

/** In running order: the command line first, while no web app runs beside it. */
export const MEASURES: Record<string, Measure> = {
  overhead,
  growth,
  budget,
  prefix,
  turns,
  "web-turns": webTurns,
  push,
  "ask-ai": askAi,
  tabs,
  stored,
};
