// Reads pairs of replies, ordinary and compact, and fails where the viewer could tell them apart.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { unfold } from "../../static/components/viewer/compact.js";
import { pseudocode } from "../../static/components/viewer/pseudocode.js";
import { buildScene } from "../../static/components/viewer/scene.js";
import { workingAt } from "../../static/components/viewer/working.js";

let compared = 0;
for (const [ordinary, compact] of JSON.parse(readFileSync(0, "utf8"))) {
  const expected = buildScene(ordinary);
  const got = buildScene({ ...compact, ...unfold(compact.compact_trace) });
  /** Both scenes must give the same answer. */
  const same = (ask) => assert.deepEqual(ask(got), ask(expected));
  same(({ search }) => [search.nodes, search.principal_variation, pseudocode(search)]);
  same(({ frames, layout }) => [frames.last, frames.cutoffs, layout.x]);
  const { last } = expected.frames;
  for (let frame = 0; frame <= last; frame++) {
    same(({ frames }) => [frames.step(frame), frames.counts(frame)]);
    // A state changes only at its node's own steps, so it is checked on both sides of each.
    const id = expected.frames.step(frame)?.node ?? 0;
    same(({ frames }) => [0, frame - 1, frame, last].map((at) => frames.state(id, at)));
    same((scene) => [scene.frames.entry(id, frame), workingAt(scene, id, frame)]);
    compared++;
  }
  same(({ frames }) => frames.step(last + 1));
}
console.log(compared);
