import { notFound } from "next/navigation";
import { pullAddressSchema, type PullAddress } from "@/lib/services/pulls/find-pull";

export interface PullRoute {
  params: Promise<Record<"workspace" | "owner" | "repo" | "number", string>>;
}

export async function readRoute({ params }: PullRoute): Promise<{ workspace: string; address: PullAddress }> {
  const { workspace, owner, repo, number } = await params;
  return {
    workspace,
    address: pullAddressSchema.safeParse({ owner, repo, number: Number(number) }).data ?? notFound(),
  };
}
