import { createHash, createPublicKey } from "node:crypto";
import { generate } from "selfsigned";

/** `spki` is the hash by which Chromium is told to trust this one key. */
export async function makeCertificate(host: string) {
  const pems = await generate([{ name: "commonName", value: host }], {
    keyType: "ec",
    algorithm: "sha256",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: host }] }],
  });
  const publicKey = createPublicKey(pems.private).export({ type: "spki", format: "der" });
  const spki = createHash("sha256").update(publicKey).digest("base64");
  return { key: pems.private, cert: pems.cert, spki };
}
