import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { cn } from "./cn";

const TONES = {
  info: { Icon: Info, box: "bg-subtle", mark: "text-muted" },
  success: { Icon: CircleCheck, box: "border-success/25 bg-success-soft", mark: "text-success" },
  warning: { Icon: TriangleAlert, box: "border-warning/25 bg-warning-soft", mark: "text-warning" },
  danger: { Icon: CircleAlert, box: "border-danger/25 bg-danger-soft", mark: "text-danger" },
};

interface NoticeProps {
  tone?: keyof typeof TONES;
  title?: ReactNode;
  /** A small button or link. */
  action?: ReactNode;
  className?: string;
  children?: ReactNode;
}

export function Notice({ tone = "info", title, action, className, children }: NoticeProps): ReactNode {
  const { Icon, box, mark } = TONES[tone];
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn("flex flex-wrap items-center gap-x-3 gap-y-2 rounded-md border px-3 py-2", box, className)}
    >
      <div className="flex min-w-0 flex-1 basis-68 gap-2">
        <Icon aria-hidden className={cn("mt-[3px] size-3.5 shrink-0", mark)} />
        <div className="min-w-0 flex-1 wrap-anywhere">
          {title && <p className="font-medium">{title}</p>}
          {children}
        </div>
      </div>
      {action && <div className="ml-5.5 flex shrink-0 items-center gap-2">{action}</div>}
    </div>
  );
}
