// Whole folders of Python's file system.
import type { FileSystem } from "./pyodide";

export type Files = Map<string, Uint8Array>;

/** All get one date, by which Python knows that the bytecode of an earlier visit still holds. */
export function writeAll(system: FileSystem, folder: string, files: Files): void {
  for (const [name, content] of files) {
    write(system, `${folder}/${name}`, content);
    system.utime(`${folder}/${name}`, 1000, 1000);
  }
}

export function write(system: FileSystem, path: string, content: Uint8Array): void {
  system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  system.writeFile(path, content);
}

/** `path`, or all the files under it. */
export function filesAt(system: FileSystem, path: string): string[] {
  if (!system.isDir(system.stat(path).mode)) return [path];
  const names = system.readdir(path).filter((name) => name !== "." && name !== "..");
  return names.flatMap((name) => filesAt(system, `${path}/${name}`));
}
