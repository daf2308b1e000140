import type { ErrorCode } from './types.js';

/** A call that throws this has changed nothing. */
export class JibarmError extends Error {
  override readonly name = 'JibarmError';

  constructor(
    readonly code: ErrorCode,
    message: string,
  ) {
    super(message);
  }
}
