// The other end of `Sources/Daemon/App/RelayKey.swift`. `docs/reference/phone-format.md` describes the format.

/** Who wrote a letter. It is authenticated, so that the relay cannot hand one back to its writer. */
export type Writer = "daemon" | "page";

/** What follows from a phone's secret. The secret itself is not kept. */
export interface Keys {
  /** It cannot be exported. */
  cipher: CryptoKey;
  topics: Record<"alerts" | "mail" | "tables", string>;
}

const format = 1;
const nonceSize = 12;
const lengthSize = 4;
/** Sizes are rounded up to this, so that they tell less of what was done. */
const blockSize = 256;
const topicBits = 128;
/** A message may have 4,095 bytes. */
const pieceSize = 4000;
const mostPieces = 128;

const encoder = new TextEncoder();

export async function deriveKeys(secret: string): Promise<Keys> {
  const root = await crypto.subtle.importKey("raw", fromBase64(secret), "HKDF", false, [
    "deriveBits",
    "deriveKey",
  ]);
  const hkdf = (purpose: string): HkdfParams => ({
    name: "HKDF",
    hash: "SHA-256",
    salt: new Uint8Array(),
    info: encoder.encode(`vigil ${purpose}`),
  });
  const topic = async (purpose: string): Promise<string> => {
    const bytes = new Uint8Array(await crypto.subtle.deriveBits(hkdf(purpose), root, topicBits));
    return `vigil-app-${Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("")}`;
  };
  const algorithm = { name: "AES-GCM", length: 256 };
  return {
    cipher: await crypto.subtle.deriveKey(hkdf("key"), root, algorithm, false, ["encrypt", "decrypt"]),
    topics: { alerts: await topic("alerts"), mail: await topic("mail"), tables: await topic("tables") },
  };
}

/** The text of each message, by its slot. */
export async function seal(key: CryptoKey, name: string, contents: unknown): Promise<Map<string, string>> {
  const json = encoder.encode(JSON.stringify(contents, withoutLoneSurrogates));
  const deflated = await transform(json, new CompressionStream("deflate"));
  const plain = new Uint8Array((Math.floor((lengthSize + deflated.length) / blockSize) + 1) * blockSize);
  new DataView(plain.buffer).setUint32(0, deflated.length);
  plain.set(deflated, lengthSize);

  const nonce = crypto.getRandomValues(new Uint8Array(nonceSize));
  const sealed = await crypto.subtle.encrypt(cipher(nonce, name, "page"), key, plain);
  const text = toBase64([...nonce, ...new Uint8Array(sealed)]);
  const count = Math.ceil(text.length / pieceSize);
  return new Map(
    Array.from({ length: count }, (_, position) => [
      `${name}-${position}`,
      `${count} ${text.slice(position * pieceSize, (position + 1) * pieceSize)}`,
    ]),
  );
}

/** Gives nothing for a letter that is missing, altered, or not from that writer with this key. */
export async function open<Contents>(
  key: CryptoKey,
  name: string,
  writer: Writer,
  textIn: (slot: string) => string | undefined,
): Promise<Contents | undefined> {
  const count = Number.parseInt(textIn(`${name}-0`) ?? "", 10);
  if (!(count >= 1 && count <= mostPieces)) return undefined;
  const pieces = Array.from({ length: count }, (_, position) => textIn(`${name}-${position}`)?.split(" ")[1]);

  let plain: ArrayBuffer;
  try {
    const bytes = fromBase64(pieces.join(""));
    const nonce = bytes.subarray(0, nonceSize);
    plain = await crypto.subtle.decrypt(cipher(nonce, name, writer), key, bytes.subarray(nonceSize));
  } catch {
    return undefined;
  }
  const deflated = new Uint8Array(plain, lengthSize, new DataView(plain).getUint32(0));
  return JSON.parse(new TextDecoder().decode(await transform(deflated, new DecompressionStream("deflate"))));
}

function cipher(nonce: Uint8Array, name: string, writer: Writer): AesGcmParams {
  return { name: "AES-GCM", iv: nonce, additionalData: encoder.encode(`vigil ${format} ${writer} ${name}`) };
}

async function transform(bytes: Uint8Array, stream: GenericTransformStream): Promise<Uint8Array> {
  const output = new Response(bytes).body?.pipeThrough(stream);
  return new Uint8Array(await new Response(output).arrayBuffer());
}

/** Half an emoji is no text to the daemon, and would make the whole outbox unreadable. */
function withoutLoneSurrogates(_name: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

// The alphabet for addresses, without padding.

function toBase64(bytes: number[]): string {
  const text = btoa(bytes.map((byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (character) => character.charCodeAt(0));
}
