import type { ReactNode } from "react";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";

/** Starts collapsed, unless an address is already filled in. */
export function EnterpriseField({ value, onChange }: { value: string; onChange(address: string): void }): ReactNode {
  return (
    <Disclosure summary="GitHub Enterprise" defaultOpen={value !== ""}>
      <Field label="Enterprise URL" hint="Leave empty for github.com.">
        <Input
          {...VERBATIM}
          inputMode="url"
          placeholder="https://github.example.com"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
    </Disclosure>
  );
}
