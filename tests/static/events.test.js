import assert from "node:assert/strict";
import { test } from "node:test";
import { followEvents } from "../../static/lib/events.js";

/** @param {string} text arrives a byte at a time */
async function follow(text) {
  const bytes = [...new TextEncoder().encode(text)].map((byte) => Uint8Array.of(byte));
  const body = new ReadableStream({
    start(stream) {
      for (const each of bytes) stream.enqueue(each);
      stream.close();
    },
  });
  /** @type {object[]} */
  const reports = [];
  const { response, reply } = await followEvents(new Response(body), (each) => reports.push(each));
  return { status: response?.status, reply, reports };
}

const REPORT = 'event: progress\ndata: {"ahead": 2}\n\n';

test("events are read however they are cut up", async () => {
  assert.deepEqual(await follow(`${REPORT}event: reply\ndata: {"text": "α β"}\n\n`), {
    status: 200,
    reply: { text: "α β" },
    reports: [{ ahead: 2 }],
  });
});

test("a problem has its own status, and a broken stream has none", async () => {
  assert.equal((await follow('event: problem\ndata: {"status": 503}\n\n')).status, 503);
  assert.equal((await follow(`${REPORT}event: reply\ndata: {`)).status, undefined);
});
