import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Markdown } from "@/components/ui/markdown";
import { RelativeTime } from "@/components/ui/relative-time";
import { usePull } from "@/components/pull/pull-context";
import type { Post } from "@/lib/review/conversation";
import { isSameLogin, withoutMarkers } from "@/lib/review/publish/markers";

/** Who wrote it and when. `children` say what they did. */
export function PostHeader({ post: { author, at, url }, children }: { post: Post; children?: ReactNode }): ReactNode {
  const isAuthor = isSameLogin(author.login, usePull().pull.author);
  return (
    <div className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-0.5">
      <span className="font-medium wrap-anywhere">{author.login}</span>
      {isAuthor ? <Badge>Author</Badge> : author.canWrite && <Badge>Can write</Badge>}
      {children}
      <a
        href={url}
        target="_blank"
        rel="noreferrer"
        className="inline-flex min-h-6 items-center text-xs text-muted hover:underline"
      >
        <RelativeTime date={at} />
        <span className="sr-only">, on GitHub</span>
      </a>
    </div>
  );
}

export function PostBody({ post }: { post: Post }): ReactNode {
  const text = withoutMarkers(post.body).trim();
  return text && <Markdown>{text}</Markdown>;
}
