import { readFile } from "node:fs/promises";
import path from "node:path";
import { count, percent, sum } from "@/bench/figures";
import { changedCode, startPanelModel } from "@/bench/panel-model";
import { openRange } from "@/bench/ranges";
import { judged, type Measure } from "@/bench/row";
import { rangeRepository } from "@/bench/web/range-repository";
import { openWorkspace } from "@/bench/web/workspace";
import { estimateTokens } from "@/lib/model/estimate-tokens";

const MAX_SHARE = 0.15;

export const push: Measure = {
  title: "One-line push to 45 files: prompt tokens",
  async *run(bench) {
    const range = await openRange(bench, 45);
    const changed = changedCode(range);
    const text = await readFile(path.join(range.dir, changed.path), "utf8");
    for (const defect of [undefined, changed]) {
      const model = await startPanelModel(bench, { defect });
      const workspace = await openWorkspace(bench, model);
      const repository = await rangeRepository(workspace.gitHub, range);
      for (const level of ["light", "balanced"] as const) {
        const pull = await repository.openPull();
        const { id } = await workspace.add(pull);
        const tokensOfPass = async (): Promise<number> => {
          await workspace.review(id, level);
          return sum(model.requests.splice(0).map(({ body }) => estimateTokens(JSON.stringify(body))));
        };
        const first = await tokensOfPass();
        await pull.push({ files: { [changed.path]: `${text}export const pushed = true\n` } });
        const second = await tokensOfPass();
        yield judged(
          `${push.title}, \`${level}\`, ${defect ? "one open P1" : "no findings"}`,
          `≤ ${percent(MAX_SHARE)} of the first pass`,
          `${percent(second / first)}: ${count(second)} of ${count(first)}`,
          second / first <= MAX_SHARE,
        );
      }
    }
  },
};
