import { setTimeout as sleep } from "node:timers/promises";
import { idOfPost, readAgentTurn, type AgentTurn } from "./agent-turn";
import { panelAnswer } from "./decisions/panel-answers";
import type { Script, ScriptedAnswer } from "./model/script";
import { SAMPLE_PULLS } from "./shop";
import { ballotOn } from "./shop/ballots";
import { evidenceAnswer, judgeAnswer, unlearned } from "./shop/evidence";
import { fixAnswer } from "./shop/fixes";
import type { SamplePull } from "./shop/sample-pull";

type Calls = NonNullable<ScriptedAnswer["calls"]>;

const NO_CHANGE = {
  title: "No change",
  body: "The sample's model is scripted, and writes no code. Run this in a workspace with a real one.",
};

const REFUSAL = {
  status: 400,
  body: {
    error: { message: "The scripted model answers only for the sample's own pull requests, plan and conversation." },
  },
};

/** @param turnMs how long each reply takes, so that a person can watch the review happen */
export function sampleScript(turnMs: number): Script {
  return async (request) => {
    const turn = readAgentTurn(request);
    const pull = SAMPLE_PULLS.find(({ title, body }) =>
      [`${title}\n\n${body}`, `>\n${title}\n</`].some((words) => turn.prompt.includes(words)),
    );
    await sleep(turnMs * (0.6 + turn.role.length / 10));
    const aside = turn.task === "judge" ? judgeAnswer(turn) : (fixAnswer(turn) ?? evidenceAnswer(turn));
    if (aside) return aside;
    if (turn.task === "code") return { calls: [{ name: "propose_change", arguments: NO_CHANGE }] };
    if (!pull) return panelAnswer(turn) ?? { error: REFUSAL };
    return {
      calls:
        turn.turn === 1 && turn.task !== "consolidate"
          ? [{ name: "read_file", arguments: { path: pull.reads } }]
          : conclusion(pull, turn),
    };
  };
}

function conclusion(pull: SamplePull, turn: AgentTurn): Calls {
  const { task, role, findings, prompt } = turn;
  const finish = (summary: string): Calls[number] => ({ name: "finish", arguments: { summary, confidence: 0.85 } });
  switch (task) {
    case "review": {
      const own = pull.findings.filter(({ by, title }) => by === role && !unlearned(title, turn));
      const filings = own.map(({ by, check, raisedBy, ...finding }) => ({
        name: "add_review_node",
        // A sample that was stored before it had a conversation has no such post.
        arguments: { ...finding, raised_in: raisedBy && idOfPost(prompt, raisedBy) },
      }));
      return [...filings, finish(`Read the diff and ${pull.reads}.`)];
    }
    case "cross_check": {
      const answers = findings.flatMap(({ id, title }) => {
        const check = pull.findings.find((finding) => finding.title === title)?.check;
        return check ? { name: `${check.stance}_review_node`, arguments: { node_id: id, reason: check.reason } } : [];
      });
      return [...answers, finish("Checked each finding against the code.")];
    }
    case "answer":
      return [
        finish(`The sample's model is scripted, so it gives one answer to every question.\n\n${pull.walkthrough}`),
      ];
    case "recheck": {
      const answers = findings.flatMap(({ id, title }) => {
        const finding = pull.findings.find((each) => each.title === title);
        const evidence = [{ path: finding?.file_path, quote: finding?.original_code }];
        return finding
          ? {
              name: "report_check",
              arguments: { node_id: id, status: "next_run", summary: "The code is as it was.", evidence },
            }
          : [];
      });
      return [...answers, finish("Checked each earlier finding.")];
    }
    case "route":
      return [{ name: "choose_route", arguments: { route: "standard", reason: "It changes the shop's own code." } }];
    case "vote":
      return [{ name: "cast_vote", arguments: ballotOn(pull, role, prompt) }];
    default: {
      const groups = pull.duplicates.map((titles) =>
        findings.filter(({ title }) => titles.includes(title)).map(({ id }) => id),
      );
      const merges = groups
        .filter((ids) => ids.length > 1)
        .map((ids) => ({ name: "merge_review_nodes", arguments: { node_ids: ids } }));
      const inOrder = pull.findings.flatMap(({ title, priority }) =>
        findings.flatMap((given) => (given.title === title ? { id: given.id, priority } : [])),
      );
      const chosen = inOrder.filter(({ priority }) => priority !== "P3").map(({ id }) => id);
      const ranking = {
        name: "rank_review_nodes",
        arguments: { own_comment: chosen, others: inOrder.map(({ id }) => id) },
      };
      return [...merges, ranking, finish(pull.walkthrough)];
    }
  }
}
