// The kinds of file that the package reads, each as the wasm module wants it.

import { BlobSource } from "../web/io/blob-source.ts";

/** Gives `{size, read}`, with a `name` for messages and a way to `close` it where those apply. */
export function open(file) {
  if (ArrayBuffer.isView(file)) return fromBytes(new Uint8Array(file.buffer, file.byteOffset, file.byteLength));
  if (file instanceof ArrayBuffer) return fromBytes(new Uint8Array(file));
  if (file instanceof Blob) return fromBlob(file);
  if (typeof file === "string" || file instanceof URL) return fromPath(file);
  throw new TypeError("an export must be a Uint8Array, an ArrayBuffer, a Blob or a path");
}

function fromBytes(bytes) {
  return { size: bytes.length, read: (start, length) => bytes.subarray(start, start + length) };
}

function fromBlob(blob) {
  if (!globalThis.FileReaderSync) {
    throw new TypeError("a Blob can be read only in a browser's worker; elsewhere give its bytes, or in Node a path");
  }
  return Object.assign(new BlobSource(blob), { name: blob.name });
}

function fromPath(path) {
  // An import would make bundlers look for the module on behalf of browsers.
  const fs = globalThis.process?.getBuiltinModule?.("node:fs");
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
