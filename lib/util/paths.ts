/** The root is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The name up to its first dot, so `cart` for `src/cart.module.css`. A leading dot is part of it. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/(?<=.)\..*/, "");
}

export function within(folder: string, path: string): string {
  return folder && path ? `${folder}/${path}` : folder || path;
}

/** The folders above a path, nearest first and the root last. */
export function foldersAbove(path: string): string[] {
  const folders = [folderOf(path)];
  for (let folder = folderOf(path); folder !== "";) folders.push((folder = folderOf(folder)));
  return folders;
}

/** The steps up and down the tree between the folders of two files. */
export function distance(from: string, to: string): number {
  const a = from.split("/").slice(0, -1);
  const b = to.split("/").slice(0, -1);
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  return a.length + b.length - 2 * shared;
}

/** A file that stands for its folder, and often only passes on what the others export. */
export function isEntryFile(path: string): boolean {
  return /(?:^|\/)(?:index|__init__)\.\w+$/.test(path);
}

/** Unlike `localeCompare`, the same on every machine. */
export function comparePaths(a: string, b: string): number {
  return Number(a > b) - Number(a < b);
}
