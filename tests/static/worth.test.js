import assert from "node:assert/strict";
import { test } from "node:test";
import { scoreOf } from "../../static/components/game_search/pass_text.js";
import { eloText, matchText, nodesText, reachOnAverage } from "../../static/pages/lab/worth.js";

const passes = (...counts) => counts.map((nodes, at) => ({ depth: at + 1, nodes, finished: true }));

test("a mate is called proved only where it was", () => {
  assert.equal(scoreOf({ value: -1, exact: true, plies_to_end: 4 }, 10000), "−mate in 2, proved");
  assert.equal(scoreOf({ value: 9991, exact: false }, 10000), "+mate in 5, not proved");
  assert.equal(scoreOf({ value: 1, exact: false }, 10000), "+1.00");
});

test("nodes are compared at one depth, and an unfinished pass does not count", () => {
  const whole = passes(10, 100, 1000);
  assert.deepEqual(nodesText(passes(10, 250), whole, 5000), { count: "250", factor: "×2.5" });
  const cutShort = [...passes(10), { depth: 2, nodes: 5000, finished: false }];
  assert.equal(nodesText(cutShort, whole, 5000).count, "over 5,000");
});

test("a match gives a verdict only where its interval leaves out 0", () => {
  const match = { wins: 3, draws: 0, losses: 7 };
  assert.match(matchText({ ...match, elo: { low: -367, high: 73 } }), /too few games/);
  assert.match(matchText({ ...match, elo: { low: null, high: -5 } }), /weaker/);
  assert.equal(eloText({ estimate: null, low: null, high: -166 }).estimate, "below −166");
});

test("means are set against the whole engine's, and several techniques have none", () => {
  const whole = { nodes: 2000, depth: 12 };
  assert.deepEqual(reachOnAverage({ nodes: 5000, depth: 9.5 }, whole), {
    count: "5,000",
    factor: "×2.5",
    depth: "9.5",
  });
  assert.equal(reachOnAverage(undefined, whole).count, "");
});
