"use client";

import { useQueryClient } from "@tanstack/react-query";
import type { ChangeEvent, ReactNode } from "react";
import { toast } from "sonner";
import { parseTokenCount } from "@/components/connections/token-count";
import { queryKey } from "@/components/data/query-key";
import { useAppQuery } from "@/components/data/use-app-query";
import { useCommand } from "@/components/data/use-command";
import { useDraft } from "@/components/data/use-draft";
import { parseDollars } from "@/components/prices/dollars";
import { Unpriced } from "@/components/prices/unpriced";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input, VERBATIM } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Switch } from "@/components/ui/switch";
import { DEFAULT_DAILY_TOKEN_BUDGET, DEFAULT_TOKEN_BUDGET } from "@/lib/review/cost/budget";
import { formatCost } from "@/lib/review/cost/prices";
import type { Policy } from "@/lib/review/policy";
import { loginsIn } from "@/lib/review/publish/markers";
import { plural } from "@/lib/util/format";

type Texts = Record<"language" | Extract<keyof Policy, `${string}Budget`>, string>;

interface PolicyProps {
  policy: Policy;
  canEdit: boolean;
}

export function PolicyForm(props: PolicyProps): ReactNode {
  return (
    <>
      <PublishingSwitches {...props} />
      <CiLoginsForm {...props} />
      <TextsForm {...props} />
    </>
  );
}

function PublishingSwitches({ policy, canEdit }: PolicyProps): ReactNode {
  const client = useQueryClient();
  const update = useCommand("updatePolicy", {
    onMutate: (change) => client.setQueryData(queryKey("getPolicy", {}), (old) => old && { ...old, ...change }),
    scope: { id: "policy" },
    onSuccess: (_saved, { layout }) =>
      toast.success(layout ? "Saved. It applies from the next publication on." : "Saved", { id: "policy" }),
  });
  return (
    <>
      <h3 className="mt-6 mb-1.5 font-medium">Publishing</h3>
      <div className="flex flex-col gap-2">
        <Switch
          label="Comment inline only on what is up front, and fold the other findings in the review’s body"
          checked={policy.layout === "up_front_inline"}
          disabled={!canEdit}
          onCheckedChange={(on) => update.mutate({ layout: on ? "up_front_inline" : "all_inline" })}
        />
        <Switch
          label="Keep published threads current: answer and resolve what was fixed or dismissed, and update the check run, without a click"
          checked={policy.keepThreadsCurrent}
          disabled={!canEdit}
          onCheckedChange={(keepThreadsCurrent) => update.mutate({ keepThreadsCurrent })}
        />
      </div>
    </>
  );
}

function CiLoginsForm({ policy, canEdit }: PolicyProps): ReactNode {
  const client = useQueryClient();
  const save = useCommand("updatePolicy", {
    toastErrors: false,
    onSuccess(saved) {
      client.setQueryData(queryKey("getPolicy", {}), saved);
      toast.success("Saved. It applies from the next publication on.", { id: "policy" });
    },
  });
  const draft = useDraft("ci-logins", { logins: policy.ciLogins.join(", ") });
  return (
    <form
      className="mt-4 flex flex-col items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        void draft.clearAfter(save.mutateAsync({ ciLogins: loginsIn(draft.value.logins) }));
      }}
    >
      <Field
        label="CI identities"
        hint="The GitHub logins under which CI runs review --publish, such as github-actions[bot]. What they have posted is not posted again."
        className="w-full"
      >
        <Input
          {...VERBATIM}
          disabled={!canEdit}
          placeholder="None"
          value={draft.value.logins}
          onChange={(event) => draft.change({ logins: event.target.value })}
        />
      </Field>
      {save.error && <Notice tone="danger">{save.error.message}</Notice>}
      {canEdit && (
        <Button type="submit" loading={save.isPending}>
          Save CI identities
        </Button>
      )}
    </form>
  );
}

/** The language and the budgets. Only what was typed in is sent, so that another admin's change to the rest stands. */
function TextsForm({ policy, canEdit }: PolicyProps): ReactNode {
  const client = useQueryClient();
  const unpriced = useAppQuery("getAgents", {}).data?.unpriced ?? [];
  const today = useAppQuery("getDailySpend", {}).data ?? { tokens: 0, cost: 0 };
  const save = useCommand("updatePolicy", {
    toastErrors: false,
    onSuccess(saved) {
      client.setQueryData(queryKey("getPolicy", {}), saved);
      toast.success("Saved", { id: "policy" });
    },
  });
  const draft = useDraft<Texts>("policy", {
    language: policy.language,
    tokenBudget: policy.tokenBudget.toLocaleString("en-US"),
    costBudget: `${policy.costBudget ?? ""}`,
    dailyTokenBudget: policy.dailyTokenBudget.toLocaleString("en-US"),
    dailyCostBudget: `${policy.dailyCostBudget ?? ""}`,
  });
  const texts = draft.value;

  function input(field: keyof Texts, props: { inputMode?: "decimal"; placeholder?: string } = {}): ReactNode {
    const onChange = (event: ChangeEvent<HTMLInputElement>): void => draft.change({ [field]: event.target.value });
    return <Input {...VERBATIM} {...props} disabled={!canEdit} value={texts[field]} onChange={onChange} />;
  }

  return (
    <form
      className="mt-6 grid gap-4 sm:grid-cols-2"
      onSubmit={(event) => {
        event.preventDefault();
        void draft.clearAfter(save.mutateAsync(changeOf(draft.changed)));
      }}
    >
      <Field label="Language" hint="Findings and the walkthrough are written in it.">
        {input("language")}
      </Field>
      <Field
        label="Token budget"
        hint="For one review, cached tokens aside. One that runs out lists what it did not read, and can be continued."
        className="col-start-1"
      >
        {input("tokenBudget")}
      </Field>
      <Field label="Cost budget" hint="In US dollars, for one review. Every model in use then needs a price.">
        {input("costBudget", { inputMode: "decimal", placeholder: "None" })}
      </Field>
      <Field
        label="Tokens a day"
        hint={`For all reviews and questions together. ${plural(today.tokens, "token")} spent since 00:00 UTC.`}
      >
        {input("dailyTokenBudget")}
      </Field>
      <Field label="Dollars a day" hint={`Likewise, in US dollars. ${formatCost(today.cost)} spent.`}>
        {input("dailyCostBudget", { inputMode: "decimal", placeholder: "None" })}
      </Field>
      {unpriced.length > 0 && (
        <Notice
          tone={(texts.costBudget + texts.dailyCostBudget).trim() ? "warning" : "info"}
          title="Under a budget in dollars, nothing starts until every model has a price"
          className="col-span-full"
        >
          <Unpriced models={unpriced} />
        </Notice>
      )}
      {save.error && (
        <Notice tone="danger" className="col-span-full">
          {save.error.message}
        </Notice>
      )}
      {canEdit && (
        <div className="col-span-full flex flex-wrap items-center gap-2">
          <Button type="submit" loading={save.isPending}>
            Save language and budgets
          </Button>
          {draft.isChanged && (
            <Button variant="ghost" onClick={draft.discard}>
              Discard unsaved changes
            </Button>
          )}
        </div>
      )}
    </form>
  );
}

function changeOf({
  language,
  tokenBudget,
  costBudget,
  dailyTokenBudget,
  dailyCostBudget,
}: Partial<Texts>): Partial<Policy> {
  return {
    ...(language !== undefined && { language }),
    ...(tokenBudget !== undefined && { tokenBudget: parseTokenCount(tokenBudget) ?? DEFAULT_TOKEN_BUDGET }),
    ...(costBudget !== undefined && { costBudget: parseDollars(costBudget) }),
    ...(dailyTokenBudget !== undefined && {
      dailyTokenBudget: parseTokenCount(dailyTokenBudget) ?? DEFAULT_DAILY_TOKEN_BUDGET,
    }),
    ...(dailyCostBudget !== undefined && { dailyCostBudget: parseDollars(dailyCostBudget) }),
  };
}
