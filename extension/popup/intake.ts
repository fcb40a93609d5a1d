// How images get into the draft, and out of it.
import { useState } from "preact/hooks";
import { messageOf } from "../../shared/errors.ts";
import { admit, captureTab } from "./admit.ts";
import { useCell } from "./hooks.ts";
import { focusQuestion } from "./question-box.tsx";
import { draftImages, hashOf, write } from "./store.ts";

export type Intake = ReturnType<typeof useIntake>;

/** Images that go into the draft only on the user's word, and where they came from. */
interface Offer {
  files: File[];
  from: "paste" | "thread";
}

type Edit = (held: File[], refuse: (error: unknown) => void) => Promise<File[]>;

/** The edits under way. Each ends in whether it took all that it was given. */
const underWay = new Set<Promise<boolean>>();

/** The draft's images. They are shown only once stored, since the worker reads them there. */
export function useIntake() {
  const [images = [], , setImages] = useCell(draftImages);
  const [problems, setProblems] = useState<string[]>([]);
  const [offer, setOffer] = useState<Offer>();

  /** The lock keeps two quick pastes, or two open pages, from losing an image. */
  function edit(change: Edit): Promise<boolean> {
    const found = new Set<string>();
    const refuse = (error: unknown) => void found.add(messageOf(error));
    const edited = navigator.locks
      .request(draftImages.key, async () => {
        const next = await change(await draftImages.read(), refuse);
        await write(draftImages.to(next));
        setImages(next);
      })
      .catch(refuse)
      .then(() => {
        underWay.delete(edited);
        setProblems([...found]);
        return found.size === 0;
      });
    underWay.add(edited);
    return edited;
  }

  /** What comes after adding an image is typing the question, or Enter. */
  function takeIn(change: Edit): void {
    setOffer(undefined);
    focusQuestion();
    void edit(change);
  }

  const adding =
    (files: File[]): Edit =>
    async (held, refuse) => {
      for (const file of files) await admit(file, held).then((one) => held.push(one), refuse);
      return held;
    };

  return {
    images,
    problems,
    offer,
    setOffer,
    add: (files: File[]) => takeIn(adding(files)),
    replace: (files: File[]) => takeIn((_, refuse) => adding(files)([], refuse)),
    capture: () => takeIn(async (held) => [...held, await admit(await captureTab(), held)]),
    /** A thread's images fill an empty draft. One that has others is changed only on request. */
    reuse: (files: File[]) =>
      takeIn(async (held) => {
        if (held.length === 0) return files;
        if ((await hashesOf(held)) !== (await hashesOf(files))) setOffer({ files, from: "thread" });
        return held;
      }),
    remove: (index: number) => edit(async (held) => held.toSpliced(index, 1)),
    move: (from: number, to: number) =>
      edit(async (held) => held.toSpliced(to, 0, ...held.splice(from, 1))),
    /** The images once those on their way are in, or nothing if one of those was refused. */
    async settled(): Promise<File[] | undefined> {
      if ((await Promise.all(underWay)).includes(false)) return undefined;
      setProblems([]);
      return draftImages.read();
    },
  };
}

const hashesOf = async (files: File[]) => (await Promise.all(files.map(hashOf))).join();
