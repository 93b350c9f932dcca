// Fits a long text into session storage, which takes about five million
// characters: the text is gzipped, and each character carries 15 bits of that.

const bitsEach = 15;
/** Added to each character's code, which keeps it clear of the controls and below the surrogates. */
const firstCode = 0x100;

/** @param {BlobPart} data @param {CompressionStream | DecompressionStream} stream */
const through = (data, stream) => new Response(new Blob([data]).stream().pipeThrough(stream));

/** Fills one array with the bits of another, cut to a new width.
 * @template {Uint8Array | Uint16Array} T @param {Uint8Array | Uint16Array} from @param {number} fromBits @param {T} to @param {number} toBits */
function regroup(from, fromBits, to, toBits) {
  for (let i = 0, j = 0, held = 0, count = 0; j < to.length; j++) {
    for (; count < toBits; count += fromBits) held = (held << fromBits) | (from[i++] ?? 0);
    count -= toBits;
    to[j] = held >> count;
    held &= (1 << count) - 1;
  }
  return to;
}

/** Returns the number of bytes, a colon, and the characters. @param {string} text */
export async function pack(text) {
  const bytes = new Uint8Array(await through(text, new CompressionStream("gzip")).arrayBuffer());
  const codes = regroup(bytes, 8, new Uint16Array(Math.ceil((8 * bytes.length) / bitsEach)), bitsEach);
  return bytes.length + ":" + new TextDecoder("utf-16le").decode(codes.map((code) => code + firstCode));
}

/** @param {string} packed */
export function unpack(packed) {
  const start = packed.indexOf(":") + 1;
  const codes = new Uint16Array(packed.length - start).map((_, i) => packed.charCodeAt(start + i) - firstCode);
  return through(regroup(codes, bitsEach, new Uint8Array(parseInt(packed)), 8), new DecompressionStream("gzip")).text();
}
