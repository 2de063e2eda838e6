import assert from "node:assert/strict";
import { test } from "node:test";
import { measure } from "../../static/pages/lab/measure.js";
import { LABEL_HEIGHT, plot, spread } from "../../static/pages/lab/plot.js";
import { bestCase, linesOf, newSeries, pluginSeries } from "../../static/pages/lab/series.js";

const counts = { nodes_visited: 10, leaves_evaluated: 9 };

/** @param {(request: any) => Promise<any>} search */
const bench = (search, signal = new AbortController().signal) => ({
  search,
  signal,
  onAsk() {},
  async onBusy() {},
});

test("each search adds to the one before it", () => {
  assert.deepEqual(newSeries("threats")[4].options, {
    algorithm: "alphabeta",
    order: "threats",
    table: true,
    symmetry: true,
  });
});

for (const pointer of ["/algorithm", "/evaluator"]) {
  test(`a plugin that refuses ${pointer} ends its own line and no other`, async () => {
    const beam = { name: "beam", title: "Beam", options: ["depth"], searches_games: true };
    const series = [
      ...newSeries("given"),
      ...pluginSeries([{ ...beam, uses_standard_loop: false }]),
    ];
    const refusal = { problem: { pointer, detail: "No dice." } };
    const search = (/** @type {any} */ { algorithm }) =>
      algorithm === "beam" ? Promise.reject(refusal) : Promise.resolve(counts);
    await measure(series, 2, bench(search));
    assert.deepEqual(
      series.map((each) => each.refusal ?? each.counts.length),
      [2, 2, 2, 2, 2, "No dice."],
    );
  });
}

test("the best case is Knuth and Moore's", () => {
  assert.deepEqual(
    [1, 2, 3, 4].map((d) => bestCase(3, d)),
    [3, 5, 11, 17],
  );
});

test("a search that stops early gives no point, and is not asked again", async () => {
  const series = newSeries("given");
  /** @type {number[]} */
  const asked = [];
  await measure(
    series,
    3,
    bench(async ({ algorithm, depth }) => {
      if (algorithm === "minimax") asked.push(depth);
      return { ...counts, stopped_early: algorithm === "minimax" && depth === 2 };
    }),
  );
  assert.deepEqual(asked, [1, 2]);
  const lines = linesOf(series, "leaves_evaluated", 2).map(({ values }) => values);
  assert.deepEqual([lines[0], lines[1], lines[5]], [[9], [9, 9, 9], [2, 4, 8]]);
});

test("a reply that comes after Stop is dropped", async () => {
  const series = newSeries("given");
  const stop = new AbortController();
  const late = async () => {
    stop.abort();
    return counts;
  };
  await assert.rejects(measure(series, 1, bench(late, stop.signal)));
  assert.deepEqual(series[0].counts, []);
});

test("equal ratios are equal distances, and labels keep apart", () => {
  const { lines } = plot([{ key: "a", name: "a", values: [5, 50, 500] }], {
    width: 400,
    height: 300,
  });
  const [a, b, c] = lines[0].points.map(({ y }) => y);
  assert.ok(a > b && Math.abs(a - b - (b - c)) < 1e-9);
  assert.deepEqual(spread([99, 10, 98], 100), [100, 10, 100 - LABEL_HEIGHT]);
});
