// The one door to the server.

import { reportTrouble } from "./connection.js";
import { EVENT_STREAM, followEvents } from "./events.js";

/** @import {OnProgress} from "./events.js" */

/** What a full server answers, or a proxy whose server is away. */
const PASSING = [502, 503, 504];
const JOB_LOST = "urn:plyground:job-lost";
const FIRST_PAUSE = 250;
const LONGEST_PAUSE = 2500;

/**
 * @typedef {object} Problem
 * @property {number} status
 * @property {string} detail
 * @property {number} [line]
 * @property {number} [column] in code points, from 1
 * @property {number} [length]
 * @property {string} [pointer]
 */

export class ApiError extends Error {
  /** @param {Problem} problem */
  constructor(problem) {
    super(problem.detail);
    this.problem = problem;
  }
}

/** @param {Partial<Problem>} problem */
export const withPlace = ({ line, column = 1, detail = "" }) =>
  line ? `Line ${line}, column ${column ?? 1}: ${detail}` : detail;

/**
 * A path of this site, under the proxy's prefix if there is one.
 * @param {string} path
 */
export const siteUrl = (path) => `${document.documentElement.dataset.base ?? ""}${path}`;

/**
 * One attempt at a route under /api/v1: a POST if there is a body, or if the options ask for one.
 * @param {string} route
 * @param {object} [body] sent as JSON, unless it is an ArrayBuffer or a Blob
 * @param {object} [options]
 * @param {string} [options.method]
 * @param {Record<string, string>} [options.headers]
 * @param {AbortSignal} [options.signal]
 * @param {OnProgress} [options.onProgress] for a route that can tell how far it has got
 * @returns {Promise<{response: Response | null, reply: any}>} null for whatever did not arrive
 */
export async function send(route, body, options = {}) {
  const { method = body ? "POST" : "GET", headers, signal, onProgress } = options;
  const isBytes = body instanceof ArrayBuffer || body instanceof Blob;
  const type = isBytes ? "application/octet-stream" : "application/json";
  const response = await fetch(siteUrl(`/api/v1${route}`), {
    method,
    headers: {
      ...(body && { "Content-Type": type }),
      ...(onProgress && { Accept: `${EVENT_STREAM}, application/json` }),
      ...headers,
    },
    body: isBytes ? body : body && JSON.stringify(body),
    signal,
  }).catch(() => null);
  if (onProgress && response?.headers.get("Content-Type")?.startsWith(EVENT_STREAM)) {
    return followEvents(response, onProgress);
  }
  const isZip = response?.headers.get("Content-Type") === "application/zip";
  return { response, reply: await (isZip ? response.blob() : response?.json())?.catch(() => null) };
}

/**
 * GET a route under /api/v1, or POST `body` to it. While the server is away or full this says so
 * and keeps trying, which is safe because no route changes anything.
 * @param {string} route
 * @param {object} [body] sent as JSON, unless it is an ArrayBuffer or a Blob
 * @param {AbortSignal} [signal]
 * @param {OnProgress} [onProgress]
 * @returns {Promise<any>} the reply's JSON, or a Blob if it is a zip
 */
export async function call(route, body, signal, onProgress) {
  const request = { route };
  try {
    for (let attempt = 0, losses = 0; ; attempt++) {
      const { response, reply } = await send(route, body, { signal, onProgress });
      signal?.throwIfAborted();
      if (response?.ok && reply) return reply;
      // A request that has cost two workers would only cost a third.
      if (reply?.type === JOB_LOST) losses++;
      if (response && !response.ok && (!PASSING.includes(response.status) || losses > 1)) {
        const detail = `The server failed with status ${response.status}. Your work is kept.`;
        throw new ApiError(reply?.detail ? reply : { status: response.status, detail });
      }
      reportTrouble(request, reply?.detail ? "busy" : "away");
      const backOff = Math.min(LONGEST_PAUSE, FIRST_PAUSE * 2 ** attempt);
      const asked = 1000 * Number(response?.headers.get("Retry-After"));
      // A class that was refused together must not come back together.
      await pause((asked || backOff) * (1 + Math.random()), signal);
    }
  } finally {
    reportTrouble(request, null);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] ends it early
 */
const pause = (milliseconds, signal) =>
  new Promise((done) => {
    setTimeout(done, milliseconds);
    signal?.addEventListener("abort", done, { once: true });
  });

/**
 * A line of requests in which only the newest counts. One that is overtaken or cancelled resolves
 * to null, so a late reply is never shown.
 */
export class NewestOnly {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
    this.#controller = new AbortController();
  }

  /**
   * @param {string} route
   * @param {object} [body]
   * @param {OnProgress} [onProgress]
   * @returns {Promise<any>}
   */
  async call(route, body, onProgress) {
    this.cancel();
    const { signal } = this.#controller;
    try {
      return await call(route, body, signal, onProgress);
    } catch (error) {
      if (signal.aborted) return null;
      throw error;
    }
  }

  /**
   * Like `call`, but a refusal is returned.
   * @param {string} route
   * @param {object} body
   * @returns {Promise<{reply?: any, problem?: Problem}>} neither, if it was overtaken
   */
  async attempt(route, body) {
    try {
      return { reply: await this.call(route, body) };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      return { problem: error.problem };
    }
  }
}
