import { z } from "zod";
import type { Checkout } from "@/lib/ports/checkout";
import { loadRules } from "@/lib/rules/load-rules";

const manifestSchema = z.object({ scripts: z.record(z.string(), z.unknown()) });

/** The repository's own ways to run tests: the one that it configures, else those that its files show. */
export async function testCommandsOf(checkout: Checkout): Promise<string[]> {
  const { test } = await loadRules(checkout);
  if (test) return [test];
  const scripts = scriptsIn((await checkout.readFile("package.json", "head")) ?? "{}").filter((name) =>
    /^test[\w:-]*$/.test(name),
  );
  const hasPython = (await checkout.listFiles("head")).some((path) => path.endsWith(".py"));
  return [
    ...scripts.map((name) => (name === "test" ? "npm test --" : `npm run ${name} --`)),
    ...(hasPython ? ["python3 -m pytest", "python3 -m unittest"] : []),
  ];
}

function scriptsIn(manifest: string): string[] {
  try {
    return Object.keys(manifestSchema.parse(JSON.parse(manifest)).scripts);
  } catch {
    return [];
  }
}

/** A model chooses the arguments, and a person may paste the line into a shell, so each stays one word. */
export function commandLine(command: string, args: string[]): string {
  return [command, ...args.map((arg) => (/^[\w./:=@-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`))].join(
    " ",
  );
}
