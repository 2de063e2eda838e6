// What the page says while a review is on its way.

/** The second look reports nothing, and can take as long as a first look at many positions. */
const FIRST_LOOK_SHARE = 0.8;

/**
 * @param {{ahead?: number, judged?: number, positions?: number} | null} progress
 * @returns {{text: string, share: number}} the share is of the whole work, from 0 to 1
 */
export function reviewProgress(progress) {
  const { ahead = 0, judged = 0, positions = 1 } = progress ?? {};
  const share = (FIRST_LOOK_SHARE * judged) / positions;
  if (ahead) {
    const others = ahead === 1 ? "1 other review" : `${ahead} other reviews`;
    return { text: `Waiting behind ${others}…`, share };
  }
  const isLookingAgain = judged === positions;
  return {
    text: isLookingAgain ? "Looking again at the likeliest mistakes…" : "Valuing every position…",
    share,
  };
}
