export interface Shortcut {
  /** The heading under which the help dialog lists it. */
  section: string;
  /** Alternatives, as typed: `j`, `?`, `shift+n`, `mod+enter` (⌘ or Ctrl), or the sequence `g>i`. */
  keys: readonly [string, ...string[]];
  help: string;
}

/** Every key that the app answers to. */
export const SHORTCUTS = {
  palette: { section: "Everywhere", keys: ["mod+k"], help: "Search and run commands" },
  help: { section: "Everywhere", keys: ["?"], help: "Show keyboard shortcuts" },
  goToInbox: { section: "Everywhere", keys: ["g>i"], help: "Go to the inbox" },
  goToSettings: { section: "Everywhere", keys: ["g>s"], help: "Go to settings" },

  nextPull: { section: "Inbox", keys: ["j"], help: "Next pull request" },
  previousPull: { section: "Inbox", keys: ["k"], help: "Previous pull request" },
  openPull: { section: "Inbox", keys: ["o", "enter"], help: "Open the pull request" },
  searchInbox: { section: "Inbox", keys: ["/"], help: "Search" },
  addToInbox: { section: "Inbox", keys: ["a"], help: "Add a repository or pull request" },
} as const satisfies Record<string, Shortcut>;

export type ShortcutId = keyof typeof SHORTCUTS;
