"use client";

import { Plus } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useWorkspace } from "@/components/data/data-provider";
import { settingsHref } from "@/components/links";
import { useCan } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Link } from "@/components/ui/link";
import type { Connections } from "@/lib/services/connections/get-connections";
import { ModelCard } from "./model-card";
import { ModelForm } from "./model-form";

export function FurtherEndpoints({ endpoints }: Pick<Connections, "endpoints">): ReactNode {
  const workspace = useWorkspace();
  const isAdmin = useCan("admin");
  const [mode, setMode] = useState<"idle" | "adding" | "back">("idle");
  const leave = (): void => setMode("back");
  const description = (
    <>
      A further endpoint lets one of the{" "}
      <Link href={settingsHref(workspace, "agents")} className="link">
        agents
      </Link>{" "}
      run on another vendor’s model.
    </>
  );
  return (
    <>
      {endpoints.map((endpoint) => (
        <ModelCard key={endpoint.name} title={endpoint.name} connection={endpoint} />
      ))}
      {isAdmin && (
        <Card title="Another endpoint" description={description}>
          {mode === "adding" ? (
            <ModelForm onSaved={leave} onCancel={leave} />
          ) : (
            <Button autoFocus={mode === "back"} onClick={() => setMode("adding")}>
              <Plus aria-hidden />
              Add endpoint
            </Button>
          )}
        </Card>
      )}
    </>
  );
}
