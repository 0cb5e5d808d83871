// The kinds of file that the package reads, each as the wasm module wants it.

import { BlobSource } from "../web/io/blob-source.ts";

export interface Source {
  size: number;
  read(start: number, length: number): Uint8Array;
  /** For messages. */
  name?: string;
  close?(): void;
}

/** What is used of `node:fs`. Node's own types would make its globals seem to exist in the page too. */
interface FileSystem {
  openSync(path: string | URL): number;
  fstatSync(descriptor: number): { size: number; isFile(): boolean };
  readSync(descriptor: number, buffer: Uint8Array, offset: number, length: number, position: number | null): number;
  closeSync(descriptor: number): void;
}

export function open(file: unknown): Source {
  if (ArrayBuffer.isView(file)) return fromBytes(new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
  if (file instanceof ArrayBuffer) return fromBytes(new Uint8Array(file));
  if (file instanceof Blob) return fromBlob(file);
  if (typeof file === "string" || file instanceof URL) return fromPath(file);
  throw new TypeError("an export must be a Uint8Array, an ArrayBuffer, a Blob or a path");
}

function fromBytes(bytes: Uint8Array): Source {
  return { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) };
}

function fromBlob(blob: Blob & { name?: string }): Source {
  if (!("FileReaderSync" in globalThis)) {
    throw new TypeError("a Blob can be read only in a browser's worker; elsewhere give its bytes, or in Node a path");
  }
  return Object.assign(new BlobSource(blob), { name: blob.name });
}

function fromPath(path: string | URL): Source {
  // An import would make bundlers look for the module on behalf of browsers.
  const { process } = globalThis as { process?: { getBuiltinModule?(name: "node:fs"): FileSystem } };
  const fs = process?.getBuiltinModule?.("node:fs");
  if (!fs) throw new TypeError("a path can be read only in Node 20.16 or later; elsewhere give bytes or a Blob");
  const descriptor = fs.openSync(path);
  const stats = fs.fstatSync(descriptor);
  let buffer = new Uint8Array();
  return {
    name: String(path),
    size: stats.size,
    read(start, length) {
      if (buffer.length < length) buffer = new Uint8Array(length);
      // A pipe has no positions, and is read in order.
      return buffer.subarray(0, fs.readSync(descriptor, buffer, 0, length, stats.isFile() ? start : null));
    },
    close: () => fs.closeSync(descriptor),
  };
}
