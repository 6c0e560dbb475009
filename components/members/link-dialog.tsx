"use client";

import { Copy } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { copyText } from "@/components/ui/copy-text";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import type { IssuedLink } from "@/lib/services/members/admissions";
import { plural } from "@/lib/util/format";

interface LinkDialogProps {
  title: string;
  link: IssuedLink;
  onClose(): void;
  /** What the link does. */
  children: ReactNode;
}

export function LinkDialog({ title, link, onClose, children }: LinkDialogProps): ReactNode {
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={children}
      footer={<Button onClick={onClose}>Done</Button>}
    >
      <Field label="Link" hint={`It works once, within ${plural(link.days, "day")}, and is not shown again.`}>
        <div className="flex gap-2">
          <Input readOnly value={link.url} className="font-mono" onFocus={(event) => event.target.select()} />
          <Button variant="primary" onClick={() => copyText(link.url)}>
            <Copy aria-hidden />
            Copy
          </Button>
        </div>
      </Field>
    </Dialog>
  );
}
