// A file as the wasm module reads it: a piece at a time, with no waiting. This works in a worker only.

/** More than one step of the module usually reads. */
const AHEAD_BYTES = 5 << 20;
/** Each blocking read is a round trip to another process, so those are large. */
const SLICE_BYTES = 1 << 20;

interface Piece {
  start: number;
  bytes: Uint8Array;
}

const endOf = ({ start, bytes }: Piece) => start + bytes.length;
const holds = (piece: Piece, position: number) => piece.start <= position && position < endOf(piece);

export class BlobSource {
  readonly size: number;
  /** Where the last read ended. */
  position = 0;
  readonly #blob: Blob;
  #stream?: ReadableStreamDefaultReader<Uint8Array>;
  #streamed = 0;
  #ahead: Piece[] = [];
  #current: Piece = { start: 0, bytes: new Uint8Array() };

  constructor(blob: Blob) {
    this.#blob = blob;
    this.size = blob.size;
  }

  /** Streams in what is read next. In Chromium that takes a quarter of the time of blocking reads. */
  async readAhead(): Promise<void> {
    this.#stream ??= this.#blob.stream().getReader();
    this.#ahead = this.#ahead.filter((piece) => endOf(piece) > this.position);
    while (this.#streamed < Math.min(this.position + AHEAD_BYTES, this.size)) {
      // A stream does not say why it failed. The blocking read that then follows does.
      const { value: bytes } = await this.#stream.read().catch(() => ({ value: undefined }));
      if (!bytes) return;
      this.#ahead.push({ start: this.#streamed, bytes });
      this.#streamed += bytes.length;
    }
  }

  read(start: number, length: number): Uint8Array {
    if (!holds(this.#current, start)) {
      this.#current = this.#ahead.find((piece) => holds(piece, start)) ?? this.#readSlice(start);
    }
    const bytes = this.#current.bytes.subarray(start - this.#current.start).subarray(0, length);
    this.position = start + bytes.length;
    return bytes;
  }

  #readSlice(start: number): Piece {
    const slice = this.#blob.slice(start, start + SLICE_BYTES);
    return { start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice)) };
  }
}

/** Makes an error name the file that caused it. */
export function inFile(name: string, error: unknown): unknown {
  if (error instanceof Error) error.message = `${name}: ${error.message}`;
  return error;
}
