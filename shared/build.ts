declare const BUILD_ID: string;
declare const VERSION: string;

/** A hash of the source. The processes compare it, because a kept profile can run old code. */
export const buildId = BUILD_ID;
export const version = VERSION;
