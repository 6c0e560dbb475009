"use client";

import { Fragment, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { addPriceHref } from "@/components/links";
import { useCan } from "@/components/shell/viewer";
import { Link } from "@/components/ui/link";

/** A sentence that names the models without a price, and leads an admin to where one is added. */
export function Unpriced({ models }: { models: string[] }): ReactNode {
  const workspace = useWorkspace();
  if (!useCan("admin")) return `There is no price for ${models.join(", ")}. An admin can add one.`;
  return models.map((model) => (
    <Fragment key={model}>
      There is no price for {model}.{" "}
      <Link href={addPriceHref(workspace, model)} aria-label={`Add it: the price of ${model}`} className="link">
        Add it
      </Link>
      .{" "}
    </Fragment>
  ));
}
