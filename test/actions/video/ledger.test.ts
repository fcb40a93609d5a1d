import fc from "fast-check";
import { expect, test } from "vitest";
import {
  LedgerFault,
  readAtom,
  readLedger,
  writeAtom,
} from "../../../bridge/evidence/parse/ledger.ts";
import { ledger } from "./ledgers.ts";

const frames = [
  { frame_index: 7, capture_pts_seconds: 0 },
  { frame_index: 3, capture_pts_seconds: 1.5 },
  { frame_index: 9, capture_pts_seconds: 3.033333 },
];
const withMiddle = (atoms) =>
  ledger(frames, (index) => (index === 3 ? atoms : `TEXT=n${index};COLOR=red`));
const good = withMiddle("OBJECT=dialog");
const lines = good.split("\n");
const seeded = { seed: 5, numRuns: 300 };
const awkward = fc.constantFrom(
  ..."\\=;[]()|,n\n\r `\u2028".split(""),
  "```",
  "\\n",
  ")|B(",
  "TEXT=",
  "正在",
);

test("gives each frame its atoms", () => {
  expect(readLedger(good, frames)).toEqual([
    [
      { kind: "TEXT", value: "n7" },
      { kind: "COLOR", value: "red" },
    ],
    [{ kind: "OBJECT", value: "dialog" }],
    [
      { kind: "TEXT", value: "n9" },
      { kind: "COLOR", value: "red" },
    ],
  ]);
});

test("any text survives escaping and parsing", () => {
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: awkward }));
  const survives = (values) => {
    const atoms = values.map((value) => ({ kind: "TEXT", value }));
    const written = ledger(frames, () => atoms.map(writeAtom).join(";"));
    expect(readLedger(written, frames)).toEqual([atoms, atoms, atoms]);
  };
  fc.assert(fc.property(fc.array(text, { minLength: 1, maxLength: 20 }), survives), seeded);
});

test("any edit of a ledger gives atoms or a named fault", () => {
  const edit = (at, cut, text) => {
    try {
      expect(readLedger(good.slice(0, at) + text + good.slice(at + cut), frames)).toHaveLength(3);
    } catch (error) {
      expect(error).toBeInstanceOf(LedgerFault);
    }
  };
  fc.assert(
    fc.property(fc.nat(good.length), fc.nat(9), fc.string({ unit: awkward }), edit),
    seeded,
  );
});

test.each([
  ["a fence", `\`\`\`text\n${good}\n\`\`\``],
  ["blank lines and CRLF", `\r\n${lines.join("\r\n\r\n")}\r\n`],
  ["a trailing zero in a PTS", good.replace("pts=1.5", "pts=1.50")],
  ["brackets around an endpoint's atoms", good.replace(/,atoms=([^)]*)/g, ",atoms=[$1]")],
  [
    "an endpoint's atoms in another order",
    good.replace(",atoms=TEXT=n7;COLOR=red", ",atoms=COLOR=red;TEXT=n7"),
  ],
])("%s changes nothing", (_, text) => {
  expect(readLedger(text, frames)).toEqual(readLedger(good, frames));
});

test("one frame is both endpoints", () => {
  expect(
    readLedger(
      ledger([frames[0]], () => "TEXT=a"),
      [frames[0]],
    ),
  ).toHaveLength(1);
});

const manyAtoms = (count) => Array.from({ length: count }, (_, at) => `TEXT=${at}`).join(";");

test.each([
  ["no ledger", "", "frame 7 is missing"],
  ["prose before it", `Here it is:\n${good}`, 'frame 7 must have "frame="'],
  ["prose after it", `${good}\nThe ball rolls.`, "nothing may follow"],
  ["prose on a frame's line", good.replace("dialog]", "dialog] and more"), "frame 3 must end"],
  ["a frame left out", lines.toSpliced(1, 1).join("\n"), "must have frame=3"],
  ["a frame twice", lines.toSpliced(1, 0, lines[0]).join("\n"), "must have frame=3"],
  ["frames out of order", [lines[1], lines[0], ...lines.slice(2)].join("\n"), "must have frame=7"],
  [
    "a frame too many",
    lines.toSpliced(3, 0, "frame=10|pts=4|atoms=[TEXT=a]").join("\n"),
    "endpoint",
  ],
  ["a rounded PTS", good.replaceAll("3.033333", "3.03"), "must have pts=3.033333"],
  ["no PTS where it is 0", good.replace("pts=0|", "pts=|"), "must have pts=0"],
  ["no atoms", withMiddle(""), "needs atoms"],
  ["21 atoms", withMiddle(manyAtoms(21)), "more than 20"],
  ["another kind of atom", withMiddle("ACTION=click"), "needs atoms"],
  ["an empty description", withMiddle("COLOR= "), "empty COLOR"],
  ["a bare =", withMiddle("TEXT=a=b"), 'has a "="'],
  ["a bare ;", withMiddle("TEXT=a;b"), "needs atoms"],
  ["a bare (", withMiddle("TEXT=a(b"), 'has a "("'],
  ["a bare )", withMiddle("TEXT=a)b"), 'must have "]"'],
  ["a bare [", withMiddle("TEXT=a[b"), 'has a "["'],
  ["a bare ]", withMiddle("TEXT=a]b"), "must end"],
  ["a bare backslash", withMiddle("TEXT=C:\\temp"), 'has a "\\"'],
  ["no endpoint line", lines.toSpliced(3, 1).join("\n"), "endpoint"],
  ["an A that is not the first frame", good.replace("A(frame=7", "A(frame=3"), "must have frame=7"],
  ["a B at another PTS", good.replace(",pts=3.033333", ",pts=3"), "must have pts=3.033333"],
  ["an A with other atoms", good.replace(",atoms=TEXT=n7", ",atoms=TEXT=N7"), "atoms of frame 7"],
  ["a B with fewer atoms", good.replace(",atoms=TEXT=n9;", ",atoms="), "atoms of frame 9"],
  [
    "a claim on the interval",
    good.replace("interval=unknown", "interval=same"),
    "unobserved_interval=unknown",
  ],
  ["coordinates", good.replace("status=none", "status=image_candidate"), "coordinate_status=none"],
  [
    "an interval to refine",
    good.replace("refine_interval=none", "refine_interval=1-2"),
    "refine_interval=none",
  ],
  ["no last line", lines.slice(0, -1).join("\n"), "closing line is missing"],
])("a ledger with %s is rejected", (_, text, reason) => {
  expect(() => readLedger(text, frames)).toThrow(reason);
});

test.each([
  "OBJECT=moving car",
  "POSITION=Moved left",
  "OBJECT=camera zoom",
  "SHAPE=fade-transition",
  "OBJECT=burning paper",
  "COLOR=red because of an error",
  "OBJECT=ball_moving",
  "COLOR=no longer blue",
  "OBJECT=正在加载的页面",
  "POSITION=向左移动",
  "OBJECT=镜头推近",
  "OBJECT=红色moving方块",
])("%s asserts more than a still frame shows", (atom) => {
  expect(() => readLedger(withMiddle(atom), frames)).toThrow("no motion");
  expect(readAtom(atom)).toBeUndefined();
});

test.each([
  "TEXT=Remove",
  "TEXT=Zoom",
  "TEXT=正在加载",
  "TEXT=moving because it burns",
  "OBJECT=Remove button",
  "OBJECT=movie poster",
  "OBJECT=side panel with a scroll bar",
  "SHAPE=card with a drop shadow",
  "OBJECT=exchange rate table",
  "OBJECT=移动端页面的滚动条",
  "OBJECT=运动鞋",
  manyAtoms(20),
])("%s is a still fact", (atoms) => {
  expect(readLedger(withMiddle(atoms), frames)[1].map(writeAtom).join(";")).toBe(atoms);
});
