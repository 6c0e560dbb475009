import type { z } from "zod";
import { AppError } from "@/lib/app-error";
import * as agents from "./agents";
import * as audit from "./audit";
import * as axes from "./axes";
import * as commands from "./commands";
import * as bot from "./bot";
import * as comments from "./comments";
import * as connections from "./connections";
import * as fixes from "./fixes";
import * as gitHubLink from "./github-link";
import * as conversation from "./conversation";
import * as inbox from "./inbox";
import * as insights from "./insights";
import * as learning from "./learning";
import * as members from "./members";
import * as notifications from "./notifications";
import * as panels from "./panels";
import * as pipelines from "./pipelines";
import * as replay from "./replay";
import * as evolution from "./evolution";
import * as publishing from "./publishing";
import * as questions from "./questions";
import * as reviews from "./reviews";
import { RUN_KINDS } from "./run-kinds";
import { runUseCase } from "./run-use-case";
import { runCommands } from "./runs/control";
import * as sample from "./sample";
import * as settings from "./settings";
import * as spend from "./spend";
import * as threads from "./threads";
import * as tokens from "./tokens";
import * as triage from "./triage";
import type { Caller, UseCase } from "./use-case";
import * as workspaces from "./workspaces";

/** Every use case, by name. Each area's `index.ts` exports its use cases and nothing else. */
export const useCases = {
  // Areas, in alphabetical order
  ...agents,
  ...audit,
  ...axes,
  ...commands,
  ...bot,
  ...comments,
  ...connections,
  ...fixes,
  ...gitHubLink,
  ...conversation,
  ...inbox,
  ...insights,
  ...learning,
  ...members,
  ...notifications,
  ...panels,
  ...pipelines,
  ...replay,
  ...evolution,
  ...publishing,
  ...questions,
  ...reviews,
  ...runCommands(RUN_KINDS),
  ...sample,
  ...settings,
  ...spend,
  ...threads,
  ...tokens,
  ...triage,
  ...workspaces,
};

type UseCases = typeof useCases;
type Kind = "query" | "command";
type AnyUseCase = UseCase<Kind, z.ZodType, unknown>;
type NamesOf<K extends Kind> = { [N in UseCaseName]: UseCases[N] extends { kind: K } ? N : never }[UseCaseName];

export type UseCaseName = keyof UseCases;
export type QueryName = NamesOf<"query">;
export type CommandName = NamesOf<"command">;
export type Input<Name extends UseCaseName> = z.input<UseCases[Name]["input"]>;
export type Output<Name extends UseCaseName> = Awaited<ReturnType<UseCases[Name]["run"]>>;

const byName = new Map<string, AnyUseCase>(Object.entries(useCases));

export function invoke<Name extends UseCaseName>(
  caller: Caller,
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const useCase: AnyUseCase = useCases[name];
  return runUseCase(caller, useCase, input) as Promise<Output<Name>>;
}

/** For a name that came over the wire. Asking for the kind keeps a GET request from ever running a command. */
export async function invokeByName(caller: Caller, kind: Kind, name: string, input: unknown): Promise<unknown> {
  const useCase = byName.get(name);
  if (useCase?.kind !== kind) throw new AppError("not_found", `There is no such ${kind}. Reload the page.`);
  return runUseCase(caller, useCase, input);
}
