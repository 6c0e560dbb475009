import { z } from "zod";
import { untrusted } from "@/lib/agents/prompts/untrusted";
import { askAgent, type Answer, type StartAgent } from "@/lib/agents/start-agent";
import type { EndingDefinition } from "@/lib/agents/tools/ending";
import { AppError } from "@/lib/app-error";
import type { Message } from "@/lib/ports/model";
import type { AgentModel } from "@/lib/ports/ports";
import type { Assignment } from "@/lib/review/agent-run";
import {
  lensItemSchema,
  refutationSchema,
  synthesisSchema,
  type Raised,
  type Synthesis,
} from "@/lib/review/panels/braintrust";
import type { Lens } from "@/lib/review/panels/lenses";
import { stableId } from "@/lib/util/stable-id";
import lensBrief from "./briefs/lens.md";
import refuteBrief from "./briefs/refute.md";
import synthesisBrief from "./briefs/synthesis.md";
import { languageRule, MAX_PANEL_TURNS, toolsOf, type PanelContext } from "./panel-context";

const REFUTE_FIRST = "Assume that it is flawed, and try to disprove that. Report what you could not disprove.";

const lensAnswerSchema = z.object({
  items: z.array(lensItemSchema).max(15).default([]),
  none_because: z
    .string()
    .trim()
    .max(2_000)
    .optional()
    .describe("Required when there are no items: what you looked for."),
});

/** The agents that inherit a conversation. Each gets every message of it unchanged, then one of its own, and nothing else. */
export class Forks {
  constructor(
    private readonly messages: Message[],
    private readonly ownModel: AgentModel,
    private readonly start: StartAgent,
    private readonly context: PanelContext,
  ) {}

  throughLens(lens: Lens, on: AgentModel, refuteFirst: boolean): Promise<Answer<z.infer<typeof lensAnswerSchema>>> {
    const task = [lensBrief, `Your lens: ${lens.name}. ${lens.asks}`, ...(refuteFirst ? [REFUTE_FIRST] : [])];
    return this.fork(lens.name, on, { task: "lens" }, task, {
      name: "report_items",
      description: "Report all that your lens shows, which ends your work.",
      schema: lensAnswerSchema,
      check({ items, none_because }) {
        if (items.length === 0 && !none_because) throw new AppError("invalid", "With no items, give none_because.");
      },
    });
  }

  refute(item: Raised): Promise<Answer<z.infer<typeof refutationSchema>>> {
    return this.fork(
      "refuter",
      this.ownModel,
      { task: "refute", itemId: item.id },
      [refuteBrief, describeItems([item])],
      {
        name: "report_refutation",
        description: "Say whether you refuted the item, which ends your work.",
        schema: refutationSchema,
      },
    );
  }

  synthesize(raised: Raised[], revise: boolean): Promise<Answer<Synthesis>> {
    const revision = revise
      ? "Also give `revised_text`: the whole subject, with the adopted changes and no others."
      : "Leave out `revised_text`.";
    return this.fork(
      "synthesis",
      this.ownModel,
      { task: "synthesize" },
      [synthesisBrief, revision, describeItems(raised)],
      {
        name: "report_synthesis",
        description: "Give the report, which ends your work.",
        schema: synthesisSchema,
        check({ items, revised_text }) {
          const named = items.flatMap(({ sources }) => sources);
          const amiss = raised
            .filter(({ id }) => named.filter((source) => source === id).length !== 1)
            .map(({ id }) => id);
          if (amiss.length > 0)
            throw new AppError("invalid", `Name each of these in exactly one item's sources: ${amiss.join(", ")}.`);
          if (revise && !revised_text) throw new AppError("invalid", "revised_text was asked for.");
        },
      },
    );
  }

  private fork<Schema extends z.ZodObject>(
    agent: string,
    on: AgentModel,
    assignment: Assignment,
    task: string[],
    ending: EndingDefinition<Schema>,
  ): Promise<Answer<z.output<Schema>>> {
    // One vendor's signed reasoning is refused by another.
    const inherited =
      on === this.ownModel
        ? this.messages
        : this.messages.map((it) => (it.role === "assistant" ? { ...it, echo: undefined } : it));
    const text = [...task, languageRule(this.context)].map((part) => part.trim()).join("\n\n");
    const opening: Message[] = [...inherited, { role: "user", text }];
    const cacheKey = stableId(this.context.store.runId);
    return askAgent(
      this.start,
      { agent, on, assignment, opening, cacheKey, tools: toolsOf(this.context), maxTurns: MAX_PANEL_TURNS },
      ending,
    );
  }
}

function describeItems(items: Raised[]): string {
  const entries = items.map(({ id, lens, severity, basis, title, problem, replacement, evidence, refutation }) =>
    [
      `item_id: ${id}\n${lens}, ${severity}, ${basis}\n${title}\n${problem}\nReplacement: ${replacement}`,
      evidence && `Evidence: ${evidence}`,
      refutation &&
        `A fresh reviewer ${refutation.refuted ? "refuted it" : "could not refute it"}: ${refutation.reason}`,
    ]
      .filter(Boolean)
      .join("\n"),
  );
  return untrusted("items", entries.join("\n\n---\n"));
}
