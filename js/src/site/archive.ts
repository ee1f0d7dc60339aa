// Downloads that site/python.py has packed.
import type { Files } from "./files";

const BLOCK = 512;

export async function unpacked(url: string, type = ""): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  const body = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** Python can't unpack it, because its own standard library is inside. */
export function untar(archive: Uint8Array): Files {
  const decoder = new TextDecoder();
  const text = (start: number, length: number) =>
    decoder.decode(archive.subarray(start, start + length)).replace(/\0.*/s, "");
  const files: Files = new Map();
  for (let at = 0; archive[at]; ) {
    const path = [text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(text(at + 124, 12), 8);
    files.set(path, archive.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}
