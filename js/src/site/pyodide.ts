// The part of Pyodide's API that the site uses, and helpers for its file system.

export interface FileSystem {
  trackingDelegate: {
    onWriteToFile?(path: string): void;
    onDeletePath?(path: string): void;
    onMovePath?(from: string, to: string): void;
  };
  analyzePath(path: string): { exists: boolean };
  stat(path: string): { mode: number };
  isFile(mode: number): boolean;
  isDir(mode: number): boolean;
  readdir(path: string): string[];
  readFile(path: string): Uint8Array;
  writeFile(path: string, content: Uint8Array): void;
  utime(path: string, accessed: number, modified: number): void;
  unlink(path: string): void;
  mkdirTree(path: string): void;
  chdir(path: string): void;
}

export interface Pyodide {
  FS: FileSystem;
  pyimport(name: string): unknown;
}

/** Files' contents, by their relative paths. */
export type Files = Map<string, Uint8Array>;

/** Write files under `folder`. They get a fixed date, so that cached bytecode stays valid for them. */
export function writeAll(system: FileSystem, folder: string, files: Files): void {
  for (const [name, content] of files) {
    write(system, `${folder}/${name}`, content);
    system.utime(`${folder}/${name}`, 1000, 1000);
  }
}

/** Write a file, and create its folders. */
export function write(system: FileSystem, path: string, content: Uint8Array): void {
  system.mkdirTree(path.slice(0, path.lastIndexOf("/")));
  system.writeFile(path, content);
}

/** List the files under a folder, at any depth. For a file, the list is that file. */
export function filesAt(system: FileSystem, path: string): string[] {
  if (!system.isDir(system.stat(path).mode)) return [path];
  const names = system.readdir(path).filter((name) => name !== "." && name !== "..");
  return names.flatMap((name) => filesAt(system, `${path}/${name}`));
}
