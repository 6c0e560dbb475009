import { MAX_MEGAPIXELS, type Pixels } from "./raster";

const OPAQUE_RED = Uint8Array.of(255, 0, 0, 255);

export interface MarkedPixels {
  /** The image, faded, with the changed pixels in red. */
  png: Uint8Array;
  changedPixels: number;
  totalPixels: number;
}

/** Images of different sizes meet at the top left, and what only one covers has changed. Null when that is too large. */
export async function markPixels(before: Pixels, after: Pixels): Promise<MarkedPixels | null> {
  const width = Math.max(before.width, after.width);
  const height = Math.max(before.height, after.height);
  if (width * height > MAX_MEGAPIXELS * 1e6) return null;
  const { PNG } = (await import("pngjs")).default;
  const pixelmatch = (await import("pixelmatch")).default;

  const shared = { width: Math.min(before.width, after.width), height: Math.min(before.height, after.height) };
  const sharedArea = shared.width * shared.height;
  const crop = (image: Pixels): Uint8Array => {
    const data = new Uint8Array(sharedArea * 4);
    paste(image, { ...shared, data });
    return data;
  };
  const overlap = { ...shared, data: new Uint8Array(sharedArea * 4) };
  // Any tolerance would pass a slightly different colour, which is a change that someone made.
  const exact = { threshold: 0, includeAA: true };
  const differing = pixelmatch(crop(before), crop(after), overlap.data, shared.width, shared.height, exact);

  const marked = new PNG({ width, height });
  for (const image of [before, after]) paste({ ...image, data: Buffer.alloc(image.data.length, OPAQUE_RED) }, marked);
  paste(overlap, marked);
  const totalPixels = before.width * before.height + after.width * after.height - sharedArea;
  const png = PNG.sync.write(marked, { filterType: 1 });
  return { png, changedPixels: differing + totalPixels - sharedArea, totalPixels };
}

function paste(source: Pixels, target: Pixels): void {
  const rowBytes = Math.min(source.width, target.width) * 4;
  for (let row = 0; row < Math.min(source.height, target.height); row++) {
    const start = row * source.width * 4;
    target.data.set(source.data.subarray(start, start + rowBytes), row * target.width * 4);
  }
}
