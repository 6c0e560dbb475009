/** A model chooses the arguments, and a person may paste the line into a shell, so each stays one word. */
export function commandLine(command: string, args: string[]): string {
  return [command, ...args.map((arg) => (/^[\w./:=@-]+$/.test(arg) ? arg : `'${arg.replaceAll("'", "'\\''")}'`))].join(
    " ",
  );
}
