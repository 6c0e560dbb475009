import { useState } from "react";

/** The parts of `useCommand`'s result that a dialog uses. */
export interface DialogCommand {
  isPending: boolean;
  error: Error | null;
  isSuccess?: boolean;
  submittedAt?: number;
}

/** A dialog whose command has worked stays busy: it may be on the screen for seconds more, while the next page loads. */
export function useIsBusy(command: DialogCommand | undefined): boolean {
  const [beforeOpening] = useState(command?.submittedAt);
  if (!command) return false;
  return command.isPending || (command.isSuccess === true && command.submittedAt !== beforeOpening);
}
