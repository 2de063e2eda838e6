// A reply that comes as server-sent events: reports of progress, and then the result or a problem.

export const EVENT_STREAM = "text/event-stream";

/** @typedef {(progress: Record<string, number>) => void} OnProgress */

/**
 * @param {Response} response
 * @param {OnProgress} onProgress
 * @returns {Promise<{response: Response | null, reply: any}>} as if the reply had come plainly
 */
export async function followEvents(response, onProgress) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  for (let unread = ""; ; ) {
    const text = (await reader?.read().catch(() => null))?.value;
    if (text === undefined) return { response: null, reply: null };
    const events = (unread + text).split("\n\n");
    unread = events.pop() ?? "";
    for (const event of events) {
      const [name, json] = event.split("\n").map((line) => line.slice(line.indexOf(" ") + 1));
      const data = JSON.parse(json);
      if (name === "reply") return { response, reply: data };
      if (name === "problem") {
        return { response: new Response(null, { status: data.status }), reply: data };
      }
      onProgress(data);
    }
  }
}
