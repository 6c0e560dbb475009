import { useState } from "react";

type Texts = Record<string, string>;
type Bind = (name: string) => { value: string; onChange(event: { target: { value: string } }): void };

/** What was typed into a form, by field, and the props that tie a control to one field. */
export function useTyped(initial: Texts): [typed: Texts, bind: Bind] {
  const [typed, setTyped] = useState(initial);
  const bind: Bind = (name) => ({
    value: typed[name] ?? "",
    onChange: ({ target }) => setTyped({ ...typed, [name]: target.value }),
  });
  return [typed, bind];
}
