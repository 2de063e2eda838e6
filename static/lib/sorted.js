/**
 * How many items at the start of a list pass a test that, once failed, stays failed.
 * @template T
 * @param {ArrayLike<T>} items
 * @param {(item: T) => boolean} passes
 */
export function countLeading(items, passes) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
