export function generateClient(): Promise<void>;
export function buildCommandLine(): Promise<void>;
export function buildAll(): Promise<void>;
