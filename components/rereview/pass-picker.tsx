"use client";

import type { ReactNode } from "react";
import { useAppQuery } from "@/components/data/use-app-query";
import { usePull } from "@/components/pull/pull-context";
import { labelOf } from "@/components/review/labels";
import { Select } from "@/components/ui/input";
import { shortSha } from "@/lib/util/format";
import { useShowPass } from "./use-show-pass";

export function PassPicker({ latest }: { latest: number }): ReactNode {
  const { address, earlierPass } = usePull();
  const showPass = useShowPass();
  const passes = useAppQuery("listPasses", address).data;

  function nameOf(number: number): string {
    const pass = passes?.find((each) => each.number === number);
    const facts =
      number === latest ? ["latest"] : pass && [shortSha(pass.headSha), labelOf(pass.outcome ?? pass.status)];
    return [`Pass ${number}`, ...(facts ?? [])].join(" · ");
  }

  return (
    <Select
      aria-label="Pass"
      className="h-7 max-sm:w-32"
      value={earlierPass ?? latest}
      onChange={({ target }) => showPass(Number(target.value) === latest ? null : Number(target.value))}
    >
      {Array.from({ length: latest }, (_, index) => latest - index).map((number) => (
        <option key={number} value={number}>
          {nameOf(number)}
        </option>
      ))}
    </Select>
  );
}
