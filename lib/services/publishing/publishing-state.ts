import { z } from "zod";
import { AppError } from "@/lib/app-error";
import type { Transaction } from "@/lib/db/client";
import type { Draft } from "@/lib/review/publish/draft";
import type { Caller } from "@/lib/services/use-case";
import {
  PUBLICATION_ROWS,
  loadPassPublications,
  type NextPublication,
  type PassPublications,
  type PublicationRow,
} from "./pass-publications";

/** A pass stands for its publication alone. A pull request stands for whatever the caller can send there now. */
export type Target = { passId: string } | { pullRequestId: string };

export function withTarget<Shape extends z.ZodRawShape>(
  shape: Shape,
): z.ZodUnion<[z.ZodObject<Shape & { passId: z.ZodString }>, z.ZodObject<Shape & { pullRequestId: z.ZodString }>]> {
  return z.union([z.object({ ...shape, passId: z.string() }), z.object({ ...shape, pullRequestId: z.string() })]);
}

/** How publishing stands on one pull request, for one caller. */
export interface Publishing {
  pullRequestId: string;
  /** The pass that was named, or else the present one. */
  ofPass: PassPublications | null;
  /** What this person has published there by their own click, newest first. */
  own: PublicationRow[];
}

export async function loadPublishing(tx: Transaction, caller: Caller, target: Target): Promise<Publishing> {
  const { pullRequestId, ofPass } = await locate(tx, caller, target);
  const where = { pullRequestId, publishedById: caller.actorId, viaToken: null };
  const own = caller.token
    ? []
    : await tx.publication.findMany({ ...PUBLICATION_ROWS, where, orderBy: { createdAt: "desc" } });
  return { pullRequestId, ofPass, own };
}

async function locate(tx: Transaction, caller: Caller, target: Target): Promise<Omit<Publishing, "own">> {
  if ("passId" in target) {
    const ofPass = await loadPassPublications(tx, caller, target.passId);
    return { pullRequestId: ofPass.pass.space.pullRequestId, ofPass };
  }
  const pull = await tx.pullRequest.findFirst({
    where: { id: target.pullRequestId, repository: { workspaceId: caller.workspaceId } },
    select: { id: true, space: { select: { activePassId: true } } },
  });
  if (!pull) throw new AppError("not_found", "There is no such pull request in this workspace.");
  const passId = pull.space?.activePassId;
  return { pullRequestId: pull.id, ofPass: passId ? await loadPassPublications(tx, caller, passId) : null };
}

export type Carried = PassPublications & { next: NextPublication };

/** The pass that a review would carry. Null when it would hold only the person's own words. */
export function carriedBy({ ofPass }: Publishing, { withPass }: Draft): Carried | null {
  return ofPass?.next && withPass ? { ...ofPass, next: ofPass.next } : null;
}
