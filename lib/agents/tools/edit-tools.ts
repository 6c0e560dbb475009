import { diffArrays } from "diff";
import { z } from "zod";
import { AppError } from "@/lib/app-error";
import { redact } from "@/lib/secrets/redact";
import type { EditedCheckout } from "./edited-checkout";
import { defineTool, type Tool } from "./tool";

const path = z.string().min(1).describe("From the repository's root.");
const text = z.string().max(500_000);
const writeSchema = z.object({ path, content: text });
const editSchema = z.object({
  path,
  old_text: text.min(1).describe("Copied exactly, and found only once in the file."),
  new_text: text,
});
const deleteSchema = z.object({ path });

const BOM = "\uFEFF";
/** The search for a diff is quadratic in the lines that differ. */
const MAX_EDIT_LENGTH = 4_000;

/** As a model reads and writes text: with LF, and no BOM. */
function plain(text: string): string {
  return text.replace(/^\uFEFF|\r(?=\n)/g, "");
}

/** A file keeps its BOM, and each line that stays keeps its ending. A new line gets the file's commonest one. */
function inStyleOf(file: string | null, written: string): string {
  if (file === null) return written;
  const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
  const bom = file.startsWith(BOM) ? BOM : "";
  if (!file.includes("\r\n")) return bom + written;
  const old = linesOf(file.slice(bom.length));
  const ending = old.filter((line) => line.endsWith("\r\n")).length * 2 >= file.split("\n").length - 1 ? "\r\n" : "\n";
  const fresh = (text: string): string => text.replaceAll("\n", ending);
  const changes = diffArrays(linesOf(plain(file)), linesOf(written), { maxEditLength: MAX_EDIT_LENGTH });
  const parts = changes?.map(({ added, removed, value }) => {
    if (added) return fresh(value.join(""));
    const lines = old.splice(0, value.length);
    return removed ? "" : lines.join("");
  });
  return bom + (parts?.join("") ?? fresh(written));
}

function existing(file: string | null, name: string): string {
  if (file === null) throw new AppError("not_found", `There is no file ${name}.`);
  return file;
}

export function editTools(edited: EditedCheckout): Tool[] {
  return [
    defineTool({
      name: "write_file",
      description: "Create a file, or replace the whole of one.",
      schema: writeSchema,
      records: true,
      run: (args, callKey) =>
        edited.change(args.path, callKey, async (file) => inStyleOf(file, plain(args.content))).then(() => "Written."),
    }),
    defineTool({
      name: "edit_file",
      description: "Replace one passage of a file.",
      schema: editSchema,
      records: true,
      async run(args, callKey) {
        await edited.change(args.path, callKey, async (current) => {
          const file = existing(current, args.path);
          const old = plain(args.old_text);
          // Also count matches in the redacted text, or the model could confirm guesses at a secret.
          const found = Math.min(
            ...[await redact(file, args.path), file].map((version) => plain(version).split(old).length - 1),
          );
          if (found !== 1)
            throw new AppError("invalid", `old_text is in ${args.path} ${found} times, and must be there once.`);
          return inStyleOf(
            file,
            plain(file).replace(old, () => plain(args.new_text)),
          );
        });
        return "Edited.";
      },
    }),
    defineTool({
      name: "delete_file",
      description: "Delete a file.",
      schema: deleteSchema,
      records: true,
      async run(args, callKey) {
        await edited.change(args.path, callKey, async (file) => {
          existing(file, args.path);
          return null;
        });
        return "Deleted.";
      },
    }),
  ];
}
