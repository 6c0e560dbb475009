export function chromiumOnPath(): string | undefined;
export function installBrowser(): Promise<void>;
