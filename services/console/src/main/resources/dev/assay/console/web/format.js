/**
 * Only none and all are shown as 0% and 100%.
 * @param {number} share
 */
export function percent(share) {
  if (share > 0 && share < 0.005) {
    return "<1%";
  }
  return share >= 0.995 && share < 1 ? ">99%" : `${Math.round(share * 100)}%`;
}

/** @param {Share} share */
export const range = ({ interval }) => `${Math.round(interval[0] * 100)}–${Math.round(interval[1] * 100)}%`;

/** @param {number} number */
export const signed = (number) => `${number < 0 ? "−" : "+"}${Math.abs(number).toFixed(2)}`;

/**
 * "1 pair", "2,000 pairs".
 * @param {number} number
 * @param {string} [noun]
 */
export function count(number, noun) {
  const digits = number.toLocaleString("en");
  return noun ? `${digits} ${noun}${number === 1 ? "" : "s"}` : digits;
}

/** @param {string} instant */
export const time = (instant) =>
  new Date(instant).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
