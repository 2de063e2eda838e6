import assert from "node:assert/strict";
import { test } from "node:test";
import { spreadApart } from "../../static/components/viewer/spread.js";
import { unsuited } from "../../static/lib/suited_options.js";
import { splitView, withView } from "../../static/pages/studio/saved_file.js";
import { inMenuWords } from "../../static/pages/studio/wording.js";

const FILE = '{\n  "format": "plyground-tree",\n  "version": 1,\n  "tree": [3, 5]\n}\n';
const FORMS = { brackets: "Brackets", decimal_commas: "Decimal commas" };

test("a view goes into a saved file and comes out, leaving the file as it was", () => {
  const view = { notation: "edges", comparison: "order", step: 0 };
  assert.deepEqual(splitView(withView(FILE, view)), { text: FILE, ...view });
  assert.equal(withView(FILE, { notation: "nodes", comparison: "", step: null }), FILE);
});

test("a move called view stays in the tree", () => {
  const text = FILE.replace("[3, 5]", '{"view": {"step": 3}, "stay": 1}');
  assert.deepEqual(splitView(text), { text });
});

test("read_as is put in the menu's words, except in the user's own text", () => {
  for (const [said, shown] of [
    [
      "“read_as” is odd; set read_as to brackets or to decimal_commas, or write a point.",
      "“read_as” is odd; read it as “Brackets” or as “Decimal commas”, or write a point.",
    ],
    ["Two; read_as brackets gives the other.", "Two; reading it as “Brackets” gives the other."],
    ["Use brackets, or leave read_as out.", "Use brackets, or leave “Read as” on Auto."],
  ]) {
    assert.equal(inMenuWords(said, FORMS), shown);
  }
});

test("labels move apart only as far as they must", () => {
  const spread = (...xs) => spreadApart(xs.map((x) => ({ x, half: 10 })));
  assert.deepEqual(spread(0, 20, 100), [0, 20, 100]);
  assert.deepEqual(spread(0, 10, 100), [-5, 15, 100]);
  assert.deepEqual(spread(0, 21, 24), [-5, 15, 35]);
});

test("an option is left out where the algorithm in force lacks it", () => {
  const table = {
    usual: { algorithm: "alphabeta", depth: null, bounds: null, fail_soft: true },
    taken: { alphabeta: ["algorithm", "depth", "bounds", "fail_soft"], mcts: ["algorithm"] },
  };
  const file = JSON.stringify({ format: "plyground-tree", options: { algorithm: "mcts" } });
  const left = (request) => unsuited({ tree: "[1,2]", ...request }, table);
  assert.deepEqual(left({ depth: 0, fail_soft: false }), {});
  assert.deepEqual(left({ algorithm: "mcts", depth: 0, fail_soft: true }), { depth: 0 });
  assert.deepEqual(left({ tree: file, depth: 1 }), { depth: 1 });
  assert.deepEqual(left({ bounds: "0,1", fail_soft: false }), { fail_soft: false });
  assert.deepEqual(left({ algorithm: "constructor", depth: 1 }), {});
});
