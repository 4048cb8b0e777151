// Stands in for `at` and `findLast`, which the browsers of TVs up to 2023 lack.

/** @template T @param {readonly T[]} list @param {(each: T) => unknown} [wanted] @returns {T | undefined} */
export const last = (list, wanted = () => true) => [...list].reverse().find(wanted);
