import type { ReactNode } from "react";
import { Logo } from "@/components/shell/logo";

export default function SignInLayout({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-4 px-5 pb-24">
      <Logo className="size-8" />
      {children}
    </main>
  );
}
