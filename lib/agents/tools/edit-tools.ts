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

/** A model reads and writes LF. A file keeps the line endings that it has. */
function inEndingsOf(file: string | null, written: string): string {
  return file?.includes("\r\n") ? written.replace(/\r?\n/g, "\r\n") : written;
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
        edited.change(args.path, callKey, async (file) => inEndingsOf(file, args.content)).then(() => "Written."),
    }),
    defineTool({
      name: "edit_file",
      description: "Replace one passage of a file.",
      schema: editSchema,
      records: true,
      async run(args, callKey) {
        await edited.change(args.path, callKey, async (current) => {
          const file = existing(current, args.path);
          const old = inEndingsOf(file, args.old_text);
          // Also count matches in the redacted text, or the model could confirm guesses at a secret.
          const found = Math.min(
            ...[await redact(file, args.path), file].map((version) => version.split(old).length - 1),
          );
          if (found !== 1)
            throw new AppError("invalid", `old_text is in ${args.path} ${found} times, and must be there once.`);
          return file.replace(old, () => inEndingsOf(file, args.new_text));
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
