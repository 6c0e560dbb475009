import type { ReactNode } from "react";
import { Button } from "./button";

interface FormButtonsProps {
  /** The id of the form, which stands apart in the dialog's body. */
  form: string;
  loading: boolean;
  onCancel(): void;
  /** The label of the button that submits. */
  children: ReactNode;
}

/** Cancel and submit, for the footer of a dialog that holds a form. */
export function FormButtons({ onCancel, ...submit }: FormButtonsProps): ReactNode {
  return (
    <>
      <Button onClick={onCancel}>Cancel</Button>
      <Button type="submit" variant="primary" {...submit} />
    </>
  );
}
