import { writeClaim } from "../../bridge/evidence/claim.ts";
import { readReply } from "../../bridge/evidence/parse/reply.ts";
import { readRuling } from "../../bridge/evidence/parse/rulings.ts";
import { candidatesOf, pollOf } from "../../bridge/evidence/vote/poll.ts";
import { tally } from "../../bridge/evidence/vote/tally.ts";
import { rulingsOf } from "../../bridge/evidence/vote/third-look.ts";

/**
 * Votes on two replies, with no image. `judge` plays the third look: it gets each candidate's line.
 * `isThorough` is `rounds: 2`.
 */
export function vote(a, b = a, options = {}) {
  const { judge = () => "unknown", isThorough = false, objective = "What is shown?" } = options;
  const poll = pollOf(
    [a, b].map((text, at) => ({ roundId: "AB"[at], ...readReply(text, options) })),
  );
  const asked = candidatesOf(poll, isThorough);
  const text =
    options.third ??
    asked.map(({ id, ballot }) => `${id}: ${judge(writeClaim(ballot.claim))}`).join("\n");
  const read = (said, { id, ballot, isAnswer }) =>
    readRuling(said, { id, claim: ballot.claim, isAnswer }, false);
  const result = tally(poll, {
    objective,
    rulings: rulingsOf({ roundId: "C", text, asked, read }),
  });
  const having = (votes, wanted) =>
    votes.filter(({ status }) => status === wanted).map(({ claim }) => claim.statement);
  return {
    ...result,
    asked,
    sends: asked.length > 0 ? 3 : 2,
    confirmed: having(result.claims, "confirmed"),
    confirmedAnswers: having(result.answers, "confirmed"),
    statuses: Object.fromEntries(
      result.claims.map(({ claim, status }) => [claim.statement, status]),
    ),
  };
}

export const facts = (...statements: string[]) =>
  statements.map((statement) => `visible_fact: ${statement}`).join("\n");

export const confirmAll = () => "confirmed";
