import { useDraft, type Draft } from "@/components/data/use-draft";

type Texts = Record<string, string>;
export type Bind = (name: string) => { value: string; onChange(event: { target: { value: string } }): void };

/** The draft of a form, by field, and the props that tie a control to one field. */
export function useTyped(draftName: string, initial: Texts): [draft: Draft<Texts>, bind: Bind] {
  const draft = useDraft(draftName, initial);
  const bind: Bind = (name) => ({
    value: draft.value[name] ?? "",
    onChange: ({ target }) => draft.change({ [name]: target.value }),
  });
  return [draft, bind];
}
