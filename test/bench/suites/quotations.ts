// Local reading on real screenshots and drawings: of the strings that both recorded looks quote, the
// share that is read there. It needs the reference replies beside the checkout, and the reader was
// tuned on their pictures.
import { checkText } from "../../../bridge/evidence/checks/text.ts";
import { quotationsIn } from "../../../bridge/evidence/parse/quotes.ts";
import { decode } from "../../../bridge/image/io/decode.ts";
import { readSource } from "../../../bridge/image/io/source.ts";
import { readText } from "../../../bridge/image/text/read.ts";
import { hasReference, readReference, referencePath } from "../../reference.ts";
import type { Row } from "../row.ts";

const quoted = (reply: string) =>
  reply
    .split("\n")
    .filter((line) => !line.startsWith("```"))
    .flatMap((line) => quotationsIn(line).map(({ start, end }) => line.slice(start + 1, end - 1)));

export default async function* (): AsyncGenerator<Row> {
  if (!hasReference) return;
  const supported: boolean[] = [];
  for (const { request, a, b } of JSON.parse(readReference("samples/answers.json")).cases) {
    const readings = [];
    for (const name of request.inputs) {
      const source = await readSource(name, referencePath("samples/images"));
      readings.push(await readText(await decode(source)));
    }
    for (const text of new Set(quoted(a).filter((string) => quoted(b).includes(string))))
      supported.push(readings.some((reading) => checkText(text, reading).status === "supported"));
  }
  const name = `strings that both looks quote, supported, of ${supported.length}`;
  const value = (100 * supported.filter(Boolean).length) / supported.length;
  yield { name, value, unit: "%", target: { atLeast: 85 } };
}
