"use client";

import { Scale } from "lucide-react";
import dynamic from "next/dynamic";
import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useTriage } from "@/components/review/triage-context";
import { useCan } from "@/components/shell/viewer";
import { Button, type ButtonProps } from "@/components/ui/button";
import type { JuryReport } from "@/lib/review/panels/jury";
import { topicKey, type JuryTopic } from "@/lib/review/panels/jury-subject";
import type { PanelView } from "@/lib/services/panels/get-panel";

const JuryCard = dynamic(async () => (await import("./jury-card")).JuryCard);

/** The latest jury on each topic of the pass. A pass that has had none costs no request. */
export function useJuries(): Map<string | null, PanelView> {
  const { passId, hasJuries } = useTriage();
  const { data } = useAppQuery("listJuries", { passId }, { enabled: hasJuries });
  return new Map(data?.map((panel) => [panel.topic, panel]));
}

export function AskJuryButton({
  topic,
  ...look
}: { topic: JuryTopic } & Pick<ButtonProps, "variant" | "className">): ReactNode {
  const { passId } = useTriage();
  const panel = useJuries().get(topicKey(topic));
  const ask = useCommand("askJury");
  if (!useCan("review") || (panel && panel.status !== "finished")) return null;
  return (
    <Button size="sm" {...look} loading={ask.isPending} onClick={() => ask.mutate({ passId, topic })}>
      <Scale aria-hidden />
      {panel ? "Ask a new jury" : "Ask the jury"}
    </Button>
  );
}

interface ReviewJuryProps {
  topic: JuryTopic;
  actions(report: JuryReport, panel: PanelView): ReactNode;
  className?: string;
}

export function ReviewJury({ topic, actions, className }: ReviewJuryProps): ReactNode {
  const panel = useJuries().get(topicKey(topic));
  const canTriage = useCan("triage");
  if (!panel) return null;
  return (
    <div className={className}>
      <JuryCard panel={panel} actions={(report) => canTriage && actions(report, panel)} />
    </div>
  );
}
