export { frameId } from "../parse/ledger.ts";
