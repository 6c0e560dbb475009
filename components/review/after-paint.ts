/** A hidden tab paints nothing. */
const PATIENCE_MS = 100;

let next: Promise<void> | null = null;

/** For what follows from a key but need not delay the frame that shows it. Callers go on in the order in which they came. */
export function afterPaint(): Promise<void> {
  next ??= new Promise<void>((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, PATIENCE_MS);
  }).then(() => {
    next = null;
  });
  return next;
}
