import { Command, CommanderError } from "commander";
import { version } from "../../shared/build.ts";
import { toFailure, VisionError } from "../../shared/errors.ts";
import { askHost } from "../socket/client.ts";
import { dataDirectory } from "../store/files.ts";
import { addActionCommands } from "./action-commands.ts";
import { print, report } from "./output.ts";
import { questionRequest, type QuestionFlags } from "./question.ts";
import { interruption, runRequest } from "./run-request.ts";
import { addSetupCommands } from "./setup.ts";

export async function runProgram(): Promise<void> {
  const program = new Command("ds-vision")
    .description("Asks DeepSeek about images, and checks what it says.")
    .version(version)
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .option("--json", "print JSON, as when the output is piped");
  const wantsJson = () => program.opts<{ json?: boolean }>().json;

  program
    .argument("[images and question...]")
    .option("--goal <question>", "the question, if it is not the last argument")
    .option("--scenario <name>", "the kind of question, such as ocr, table or error")
    .option(
      "--votes <count>",
      "1 for one quick look, auto (the default), or 2 to check every claim",
    )
    .option("--stage <name>", "the stage, such as localize or verify")
    .option("--evidence-mode <name>", "the kind of evidence, such as boxes or points")
    .option("--language <zh|en>", "the language of the prompt and the answer")
    .option("--detail <concise|full>", "how much of the result to give")
    .option("--region <l,t,r,b>", "ask about this part of the image, in fractions 0-1")
    .option("--pages <pages>", "the pages of a PDF, such as 1-3,7")
    .option("--compare", "compare the images")
    .option("--stitch", "compare the images on one side-by-side picture")
    .option("--annotate", "also write a picture with the numbered boxes")
    .option("--fresh", "skip the cache")
    .option("--health", "check each link to the site")
    .option("--calibrate", "show the extension the page's controls by clicking them")
    .action(async (words: string[], flags: QuestionFlags) => {
      if (words.length === 0 && !flags.health && !flags.calibrate) program.help();
      await runRequest(questionRequest(words, flags), wantsJson());
    });

  program
    .command("browser")
    .description("Open the dedicated window, and run until it closes.")
    .argument("[browser arguments...]", "after --, passed to the browser")
    .option("--detach", "return once the extension is connected")
    .option("--headless", "show no window")
    .action(async (args: string[], flags: { detach?: boolean; headless?: boolean }) => {
      const signal = interruption();
      await (await import("./browser.ts")).runBrowser({ ...flags, args }, wantsJson(), signal);
    });
  program
    .command("doctor")
    .description("Check each link to the site, and say what to do about the first broken one.")
    .option("--live", "also spend one send on a generated image whose answer is known")
    .option("--report", "describe the page, without your chats or account, for a bug report")
    .action(async (flags: { live?: boolean; report?: boolean }) => {
      const signal = interruption();
      await (await import("./doctor.ts")).runDoctor(flags, wantsJson(), signal);
    });
  program
    .command("resume")
    .description("Allow sends again after a mute or an exhausted quota has ended early.")
    .action(async () => {
      await askHost({ type: "resume" }, { dataDir: dataDirectory(), signal: interruption() });
      report({ status: "resumed" }, "Sends are allowed again.", wantsJson());
    });
  program
    .command("mcp")
    .description("Serve MCP on stdin and stdout.")
    .action(async () => (await import("../mcp/server.ts")).serveMcp());
  addSetupCommands(program, wantsJson);
  addActionCommands(program, wantsJson);

  try {
    await program.parseAsync();
  } catch (error) {
    if (error instanceof CommanderError && error.exitCode === 0) return;
    await print(
      { error: toFailure(error instanceof CommanderError ? misuse(error) : error) },
      wantsJson(),
    );
  }
}

function misuse({ message }: CommanderError): VisionError {
  return new VisionError("INVALID_REQUEST", message.replace(/^error: /, ""), {
    manual_action: "Run `ds-vision --help`.",
  });
}
