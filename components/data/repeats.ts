/** How long a control may go on offering what has just been done, until the page has caught up. */
export const CATCH_UP_MS = 500;

let latest: { sender: unknown; input: string; answer: Promise<unknown> } | null = null;

/**
 * Sends, unless the latest command of all was this very one and is under way or has only just worked: then it is the
 * same act, and shares that answer. After a failure, or any other command, it is a new act.
 */
export function unlessRepeated<Answer>(sender: unknown, input: unknown, send: () => Promise<Answer>): Promise<Answer> {
  const text = JSON.stringify(input);
  if (latest && latest.sender === sender && latest.input === text) return latest.answer as Promise<Answer>;
  const sent = { sender, input: text, answer: send() };
  latest = sent;
  const end = (): void => {
    if (latest === sent) latest = null;
  };
  sent.answer.then(() => setTimeout(end, CATCH_UP_MS), end);
  return sent.answer;
}

/** Whatever it sends next is a new act. */
export function forgetLatest(sender: unknown): void {
  if (latest?.sender === sender) latest = null;
}
