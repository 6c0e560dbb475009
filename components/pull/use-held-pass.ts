import { useState } from "react";
import { useAnyFormIsOpen } from "@/components/ui/open-forms";

type WithPass = { pass: { id: string } | null } | null | undefined;

/** A new pass replaces the page's content, dialogs included. So it waits until no form is open. */
export function useHeldPass<Value extends WithPass>(latest: Value): Value {
  const formIsOpen = useAnyFormIsOpen();
  const [shown, setShown] = useState(latest);
  if (formIsOpen && shown?.pass && shown.pass.id !== latest?.pass?.id) return shown;
  if (shown !== latest) setShown(latest);
  return latest;
}
