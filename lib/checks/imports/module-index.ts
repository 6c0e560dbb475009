import { groupBy } from "@/lib/util/collections";
import { nameOf } from "@/lib/util/paths";

/** One language's files, by the slash-separated names under which they can be imported. */
export class ModuleIndex {
  /** The folder of each package that the repository itself declares, by its name. */
  private readonly packages = new Map<string, string>();
  private readonly files = new Map<string, string[]>();
  private readonly bySuffix = new Map<string, string[] | undefined>();
  private byLastSegment?: Map<string, string[]>;

  add(moduleName: string, path: string): void {
    const paths = this.files.get(moduleName);
    if (paths) paths.push(path);
    else this.files.set(moduleName, [path]);
  }

  addPackage(name: string, folder: string): void {
    if (!this.packages.has(name)) this.packages.set(name, folder);
  }

  /** The files of the first of these modules that exists. */
  first(...modules: string[]): string[] | undefined {
    for (const moduleName of modules) if (this.files.has(moduleName)) return this.files.get(moduleName);
    return undefined;
  }

  /** The files of the only module whose name ends so. Among several, a guess would link the wrong code. */
  endingIn(suffix: string): string[] | undefined {
    if (!this.bySuffix.has(suffix)) {
      this.byLastSegment ??= groupBy(this.files.keys(), nameOf);
      const found = this.byLastSegment
        .get(nameOf(suffix))
        ?.filter((moduleName) => `/${moduleName}`.endsWith(`/${suffix}`));
      this.bySuffix.set(suffix, found?.length === 1 ? this.first(...found) : undefined);
    }
    return this.bySuffix.get(suffix);
  }

  /** Splits an import into the folder of the package that it starts with, and the rest. */
  inPackage(specifier: string): { folder: string; rest: string } | undefined {
    for (let end = specifier.length; end > 0; end = specifier.lastIndexOf("/", end - 1)) {
      const folder = this.packages.get(specifier.slice(0, end));
      if (folder !== undefined) return { folder, rest: specifier.slice(end + 1) };
    }
    return undefined;
  }
}
