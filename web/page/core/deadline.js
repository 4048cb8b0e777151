// Waiting, and giving up.

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/**
 * Stands in for AbortSignal.timeout, which iPhones have only from iOS 16.
 * @param {number} milliseconds
 * @returns {AbortSignal} one that gives up a request after that long
 */
export function deadline(milliseconds) {
  const controller = new AbortController();
  setTimeout(() => controller.abort(), milliseconds);
  return controller.signal;
}
