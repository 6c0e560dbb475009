import { setTimeout as sleep } from "node:timers/promises";
import type { Script } from "@/lib/sample/model/script";
import { startScriptedModel, type ScriptedModel } from "@/lib/sample/model/server";
import { addFinding, answerAll, finish, panelScript } from "@/lib/sample/testing/panel-script";
import type { Bench } from "./bench";
import type { Range } from "./ranges";

/** The first source file that the range modifies, and the longest line that it adds there. */
export function changedCode({ files }: Range): { path: string; code: string } {
  const file = files.find(
    ({ path, status, additions }) => /^src.*\.ts$/.test(path) && status === "modified" && additions,
  );
  const added = file?.hunks.flatMap(({ lines }) => lines.filter((line) => line[0] === "+"));
  const longest = added?.sort((a, b) => b.length - a.length)[0];
  if (!file || !longest) throw new Error("The range adds no line to a source file.");
  return { path: file.path, code: longest.slice(1) };
}

/** Only a model of this name, or a later one, is sent cache breakpoints. */
export const MODEL_NAME = "gpt-5.6";

interface Panel {
  turnMs?: number;
  /** Where the engineer files a P1, which a peer confirms and a later pass finds still there. */
  defect?: { path: string; code: string };
}

export interface PanelModel extends ScriptedModel {
  load: { turns: number; mostAtOnce: number };
}

/** A model with which every agent answers in one turn. */
export async function startPanelModel(bench: Bench, { turnMs = 0, defect }: Panel): Promise<PanelModel> {
  const script = panelScript(
    defect && {
      review({ role, prompt }) {
        const finding = addFinding("A scripted defect", { file_path: defect.path, original_code: defect.code });
        const isFound = role === "engineer" && prompt.includes(`### ${defect.path} `) && prompt.includes(defect.code);
        return { calls: isFound ? [finding, finish()] : [finish()] };
      },
      cross_check: answerAll("confirm"),
      recheck({ findings }) {
        const result = { status: "next_run", summary: "Still there.", evidence: [{ ...defect, quote: defect.code }] };
        const reports = findings.map(({ id }) => ({ name: "report_check", arguments: { node_id: id, ...result } }));
        return { calls: [...reports, finish()] };
      },
    },
  );
  const load = { turns: 0, mostAtOnce: 0 };
  let atOnce = 0;
  const model = await startModel(bench, async (request) => {
    load.turns++;
    load.mostAtOnce = Math.max(load.mostAtOnce, ++atOnce);
    await sleep(turnMs);
    atOnce--;
    return script(request);
  });
  return { ...model, load };
}

async function startModel(bench: Bench, script: Script): Promise<ScriptedModel> {
  return bench.closeLater(await startScriptedModel(script, { models: [MODEL_NAME] }));
}
