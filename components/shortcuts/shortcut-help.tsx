"use client";

import { Fragment, type ReactNode } from "react";
import { Dialog } from "@/components/ui/dialog";
import { groupBy } from "@/lib/util/collections";
import { Keys } from "./shortcut-keys";
import { SHORTCUTS, type Shortcut } from "./shortcuts";

const SECTIONS = [...groupBy(Object.values<Shortcut>(SHORTCUTS), ({ section }) => section)];

export function ShortcutHelp(props: { open: boolean; onOpenChange(open: boolean): void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" size="lg" {...props}>
      <div tabIndex={0} className="gap-10 outline-none sm:columns-2">
        {SECTIONS.map(([section, shortcuts]) => (
          <section key={section} className="break-inside-avoid pb-5">
            <h3 className="mb-1 border-b pb-1.5 text-xs font-medium text-muted">{section}</h3>
            <dl>
              {shortcuts.map(({ keys, help }) => (
                <div key={help} className="flex items-center justify-between gap-4 py-1">
                  <dt>{help}</dt>
                  <dd className="flex shrink-0 items-center gap-0.5">
                    {keys.map((alternative, index) => (
                      <Fragment key={alternative}>
                        {index > 0 && <span className="px-0.5 text-xs text-muted">or</span>}
                        <Keys keys={alternative} />
                      </Fragment>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
