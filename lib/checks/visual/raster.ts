import { createHash } from "node:crypto";

/** Bounds the memory that decoding takes, since a tiny file can claim any size. */
export const MAX_MEGAPIXELS = 25;

const SIGNATURES = {
  png: /^\x89PNG\r\n\x1a\n/,
  jpg: /^\xff\xd8\xff/,
  gif: /^GIF8[79]a/,
  webp: /^RIFF[^]{4}WEBP/,
  avif: /^[^]{4}ftypavi[fs]/,
};

export interface Pixels {
  width: number;
  height: number;
  /** RGBA. */
  data: Uint8Array;
}

export interface Raster {
  /** The same for the same pixels, however they are encoded. For the same bytes, where the pixels cannot be read. */
  fingerprint: string;
  pixels: Pixels | null;
}

export function hasRasterName(path: string): boolean {
  return /\.(png|jpe?g|gif|webp|avif)$/i.test(path);
}

/** Known by the bytes, so that a page or a script with an image's name is never served as one. */
export function rasterFormat(bytes: Uint8Array): string | undefined {
  const start = Buffer.from(bytes.subarray(0, 12)).toString("latin1");
  return Object.entries(SIGNATURES).find(([, signature]) => signature.test(start))?.[0];
}

export function artifactName(bytes: Uint8Array): string {
  return `visual/${sha256(bytes)}.${rasterFormat(bytes)}`;
}

export async function readRaster(bytes: Uint8Array): Promise<Raster> {
  const pixels = await decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length));
  const fingerprint = pixels ? `${pixels.width}x${pixels.height} ${sha256(pixels.data)}` : sha256(bytes);
  return { fingerprint, pixels };
}

function sha256(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("hex");
}

async function decode(bytes: Buffer): Promise<Pixels | null> {
  const { PNG } = (await import("pngjs")).default;
  const jpeg = (await import("jpeg-js")).default;
  const format = rasterFormat(bytes);
  try {
    if (format === "jpg") return jpeg.decode(bytes, { maxResolutionInMP: MAX_MEGAPIXELS, tolerantDecoding: false });
    return format === "png" && isPlainPng(bytes) ? PNG.sync.read(bytes) : null;
  } catch {
    // Its bytes still differ, so a damaged image is a change for a person to look at.
    return null;
  }
}

/** pngjs obeys a second header, inflates an interlaced image without bound, and reads one frame of an animation. */
function isPlainPng(bytes: Buffer): boolean {
  const chunks: string[] = [];
  for (let at = 8; at + 8 <= bytes.length; at += bytes.readUInt32BE(at) + 12) {
    chunks.push(bytes.toString("latin1", at + 4, at + 8));
  }
  const area = bytes.readUInt32BE(16) * bytes.readUInt32BE(20);
  const interlaced = bytes[28] !== 0;
  const fits = area > 0 && area <= MAX_MEGAPIXELS * 1e6;
  return chunks.lastIndexOf("IHDR") === 0 && !chunks.includes("acTL") && !interlaced && fits;
}
