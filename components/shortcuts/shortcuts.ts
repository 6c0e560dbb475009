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
  submitForm: { section: "Everywhere", keys: ["mod+enter"], help: "Submit a form or a comment" },
  goToInbox: { section: "Everywhere", keys: ["g>i"], help: "Go to the inbox" },
  goToCases: { section: "Everywhere", keys: ["g>c"], help: "Go to cases" },
  goToPipelines: { section: "Everywhere", keys: ["g>p"], help: "Go to pipelines" },
  goToDecisions: { section: "Everywhere", keys: ["g>d"], help: "Go to decisions" },
  goToInsights: { section: "Everywhere", keys: ["g>n"], help: "Go to insights" },
  goToSettings: { section: "Everywhere", keys: ["g>s"], help: "Go to settings" },

  nextPull: { section: "Inbox", keys: ["j"], help: "Next pull request" },
  previousPull: { section: "Inbox", keys: ["k"], help: "Previous pull request" },
  openPull: { section: "Inbox", keys: ["o", "enter"], help: "Open the pull request" },
  markDone: { section: "Inbox", keys: ["e"], help: "Done: take it out of your turn" },
  searchInbox: { section: "Inbox", keys: ["/"], help: "Search" },
  addToInbox: { section: "Inbox", keys: ["a"], help: "Add a repository or pull request" },

  overviewTab: { section: "Pull request", keys: ["1"], help: "Overview" },
  reviewTab: { section: "Pull request", keys: ["2"], help: "Review" },
  filesTab: { section: "Pull request", keys: ["3"], help: "Files" },
  replyToThread: { section: "Pull request", keys: ["shift+r"], help: "Reply in the thread that has the focus" },

  nextFinding: { section: "Findings", keys: ["j"], help: "Next finding" },
  previousFinding: { section: "Findings", keys: ["k"], help: "Previous finding" },
  toggleFinding: { section: "Findings", keys: ["o"], help: "Show or hide its details" },
  confirmFinding: { section: "Findings", keys: ["c"], help: "Confirm, or take that back" },
  resolveFinding: { section: "Findings", keys: ["r"], help: "Resolve" },
  dismissFinding: { section: "Findings", keys: ["d"], help: "Dismiss" },
  acceptConcession: { section: "Findings", keys: ["y"], help: "Accept the agent’s concession, and dismiss" },
  keepFinding: { section: "Findings", keys: ["shift+y"], help: "Keep a finding that the agent conceded" },
  explainDismissal: { section: "Findings", keys: ["w"], help: "After dismissing: say why, or remember it" },
  reopenFinding: { section: "Findings", keys: ["u"], help: "Reopen" },
  editFinding: { section: "Findings", keys: ["e"], help: "Edit" },
  fixFinding: { section: "Findings", keys: ["shift+f"], help: "Fix, or show its fix" },
  undoTriage: { section: "Findings", keys: ["z", "mod+z"], help: "Undo" },
  toggleMore: { section: "Findings", keys: ["m"], help: "Show or hide More findings" },

  nextFile: { section: "Files", keys: ["]"], help: "Next file" },
  previousFile: { section: "Files", keys: ["["], help: "Previous file" },
  toggleViewed: { section: "Files", keys: ["x"], help: "Mark the file as viewed, and move on" },
  toggleFold: { section: "Files", keys: ["shift+x"], help: "Fold or unfold the file" },
  moreContext: { section: "Files", keys: ["shift+e"], help: "Show more lines around the change" },
  wholeFile: { section: "Files", keys: ["f"], help: "Show the whole file, or only its changes" },
  compare: { section: "Files", keys: ["s"], help: "Choose the commits to compare" },
  nextChange: { section: "Files", keys: ["n"], help: "Select the next change" },
  previousChange: { section: "Files", keys: ["p"], help: "Select the previous change" },
  nextLine: { section: "Files", keys: ["shift+j"], help: "Select the next line" },
  previousLine: { section: "Files", keys: ["shift+k"], help: "Select the previous line" },
  extendDown: { section: "Files", keys: ["shift+arrowdown"], help: "Extend the selection down" },
  extendUp: { section: "Files", keys: ["shift+arrowup"], help: "Extend the selection up" },
  comment: { section: "Files", keys: ["i"], help: "Comment on the selected lines, or the file" },
  nextThread: { section: "Files", keys: ["t"], help: "Next thread or draft" },
  previousThread: { section: "Files", keys: ["shift+t"], help: "Previous thread or draft" },
  addFinding: { section: "Files", keys: ["a"], help: "Add a finding on the selected lines" },
  lookUpName: { section: "Files", keys: ["shift+d"], help: "Definition and callers of a name" },
  askAboutLines: { section: "Files", keys: ["q"], help: "Ask the lead about the selected lines" },
  closeCodePanel: { section: "Files", keys: ["escape"], help: "Close the side panel" },
  toggleSplit: { section: "Files", keys: ["v"], help: "Split or unified view" },

  publish: { section: "Publishing", keys: ["shift+p"], help: "Preview what will be published" },
  sendReview: { section: "Publishing", keys: ["mod+enter"], help: "Publish, from the preview" },
} as const satisfies Record<string, Shortcut>;

export type ShortcutId = keyof typeof SHORTCUTS;
