// The little of Pyodide's API that we use.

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
