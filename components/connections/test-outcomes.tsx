import type { ReactNode } from "react";
import type { Output } from "@/components/data/types";
import { Notice } from "@/components/ui/notice";

interface TestProps<Data> {
  test: { data?: Data; error: Error | null };
}

export function GitHubTestOutcome({ test: { data, error } }: TestProps<Output<"testGitHubConnection">>): ReactNode {
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  if (!data) return null;
  const title = data.identity ? `Connected as ${data.identity.login}` : "GitHub answered";
  return (
    <Notice tone={data.warning ? "warning" : "success"} title={title}>
      {data.warning}
    </Notice>
  );
}

export function ModelTestOutcome({ test: { data, error } }: TestProps<Output<"testModelConnection">>): ReactNode {
  if (error) return <Notice tone="danger">{error.message}</Notice>;
  return data && <Notice tone="success" title={`${data.model} answered with a tool call`} />;
}
