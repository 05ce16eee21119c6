// Gzip, by the browser's own streams. Its checksum is what tells a damaged link from a sound one.

/** Deflate packs at most about a thousand bytes into one, so a slice cannot unpack to much. */
const SLICE_BYTES = 1024;

export class TooLarge extends Error {}

export async function gzip(bytes: Uint8Array<ArrayBuffer>): Promise<Uint8Array> {
  const packed = new Blob([bytes]).stream().pipeThrough(new CompressionStream("gzip"));
  return new Uint8Array(await new Response(packed).arrayBuffer());
}

/** Throws `TooLarge` as soon as there are more than `maxBytes`, and another error at any damage. */
export async function gunzip(
  packed: Uint8Array<ArrayBuffer>,
  maxBytes = Infinity,
): Promise<ArrayBuffer> {
  const reader = slicesOf(packed).pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > maxBytes) {
      await reader.cancel();
      throw new TooLarge();
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).arrayBuffer();
}

/** A browser unpacks all that it is handed before anyone can count it, so it gets a little at a time. */
function slicesOf(bytes: Uint8Array<ArrayBuffer>): ReadableStream<BufferSource> {
  let start = 0;
  return new ReadableStream({
    pull(controller): void {
      if (start < bytes.length) controller.enqueue(bytes.subarray(start, start + SLICE_BYTES));
      else controller.close();
      start += SLICE_BYTES;
    },
  });
}
