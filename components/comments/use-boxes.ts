import { z } from "zod";
import { useDraft } from "@/components/data/use-draft";
import { usePull } from "@/components/pull/pull-context";
import { anchorSchema } from "@/lib/review/draft-comment";
import { requestFocus } from "./use-remark-focus";

const boxSchema = z.object({
  /** The id of the draft that it edits, or will become. */
  id: z.string(),
  anchor: anchorSchema,
  /** The lines that it is about. */
  originalCode: z.string().nullable(),
  /** What it held as it opened. What is typed is kept apart, so that typing renders only the box. */
  body: z.string(),
  suggestedCode: z.string().nullable(),
});
export type Box = z.infer<typeof boxSchema>;

const storedSchema = z.object({ boxes: z.array(boxSchema) });
const NONE = { boxes: [] };

interface Boxes {
  boxes: Box[];
  open(box: Box): void;
  close(id: string): void;
}

/** The comment boxes that are open on this pull request. This browser keeps them until they are saved or discarded. */
export function useBoxes(): Boxes {
  const { value, change } = useDraft(`comment-boxes:${usePull().pull.id}`, NONE, storedSchema);
  const without = (boxes: Box[], id: string): Box[] => boxes.filter((box) => box.id !== id);
  return {
    boxes: value.boxes,
    open(box) {
      change(({ boxes }) => ({ boxes: [...without(boxes, box.id), boxSchema.parse(box)] }));
      requestFocus(box.id);
    },
    close: (id) => change(({ boxes }) => ({ boxes: without(boxes, id) })),
  };
}
