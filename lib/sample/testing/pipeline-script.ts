import type { Script } from "../model/script";
import { addFinding, answerAll, finish, panelScript } from "./panel-script";

export const ROUNDING = "The fee is not rounded";

/** For `pay.js`. The security reviewer files one finding. The coder edits the file, and tries a workflow too. */
export function pipelineScript(answers: Parameters<typeof panelScript>[0] = {}): Script {
  return panelScript({
    review: ({ role }) => ({
      calls: [
        ...(role === "security" ? [addFinding(ROUNDING, { file_path: "pay.js", original_code: "charge(fee);" })] : []),
        finish(),
      ],
    }),
    cross_check: answerAll("confirm"),
    route: () => ({ calls: [{ name: "choose_route", arguments: { route: "security", reason: "It moves money." } }] }),
    code: ({ turn }) => ({
      calls:
        turn === 1
          ? [
              {
                name: "edit_file",
                arguments: { path: "pay.js", old_text: "const fee = 1;", new_text: "const fee = 2;\ncharge(fee);" },
              },
              { name: "write_file", arguments: { path: "./.GitHub/workflows/ci.yml", content: "on: push\n" } },
            ]
          : [{ name: "propose_change", arguments: { title: "Raise the fee", body: "It is 2 now, @everyone." } }],
    }),
    ...answers,
  });
}
