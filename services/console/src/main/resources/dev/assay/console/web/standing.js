import { figure } from "./dom.js";
import { count, percent, range } from "./format.js";

/**
 * The live accuracy, and beside it what length alone reaches.
 * @param {Standing} standing
 */
export function accuracyFigures({ accuracy, length, held_out }) {
  return [
    accuracy
      ? figure(
          "The criteria are right on",
          percent(accuracy.value),
          `of ${count(held_out, "held-out pair")} (${range(accuracy)})`,
        )
      : figure("The criteria are right on", "–", "every fourth pair is held out to check"),
    figure("The longer text wins", length ? percent(length.value) : "–", "of the same pairs"),
  ];
}
