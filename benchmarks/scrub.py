"""Time the tree viewer on two long traces, in Chromium: `python -m benchmarks.scrub`."""

import json
import os
import random
import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from engine.teaching.links import pack_link
from tests.browser.chromium import launch
from tests.server import running_server

BRANCHING = [5, 4, 4, 4, 4, 4, 4]
SEED = 1
FRAMES, LOADS, CLASS_SIZE = 60, 5, 300
TARGET_FRAME_MS, TARGET_PICTURE_MS, TARGET_WHOLE_PICTURE_MS = 16, 2000, 10_000
WHOLE_TREE = {"game": "tictactoe", "route": "search", "request": {"algorithm": "minimax"}}

# From the paste to the end of the frame that shows the new tree.
ENTER_TREE = """async (text) => {
  const { viewer } = await import(document.querySelector('[src$="studio/main.js"]').src);
  const box = document.querySelector("#tree-text");
  const old = viewer.scene;
  const start = performance.now();
  box.value = text;
  box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
  await new Promise((done, fail) => {
    viewer.addEventListener("paint", () => viewer.scene !== old && setTimeout(done));
    setTimeout(() => fail(new Error("The tree was not drawn within a minute.")), 60000);
  });
  const { frames } = viewer.scene;
  return { ms: performance.now() - start, steps: frames.last, ...frames.counts(frames.last) };
}"""

# From the start of the navigation to the end of the frame that shows the search.
WATCH_FOR_PICTURE = """window.firstPicture = new Promise((done) => {
  const number = (part) => Number(part.replaceAll(",", ""));
  const watcher = new MutationObserver(() => {
    const visited = number(document.querySelector(".viewer-visited")?.textContent ?? "0");
    if (!visited) return;
    watcher.disconnect();
    const steps = number(document.querySelector(".transport-scrubber input").max);
    requestAnimationFrame(() => setTimeout(() => done({ ms: performance.now(), visited, steps })));
  });
  watcher.observe(document, { subtree: true, childList: true });
})"""

# From a click to the end of the frame that follows it.
CLICK = """async (button) => {
  const start = performance.now();
  button.click();
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  return performance.now() - start;
}"""

# A frame's work is the input handler, then all from the frame's first callback to the first task
# after its rendering. The wait for the screen between the two is counted only in `intervals`.
SCRUB = """async (count) => {
  const scrubber = document.querySelector(".transport-scrubber input");
  const { port1, port2 } = new MessageChannel();
  const works = [], starts = [];
  for (let index = 1; index <= count; index++) {
    const rendered = new Promise((done) => { port1.onmessage = done; });
    requestAnimationFrame(() => { starts.push(performance.now()); port2.postMessage(0); });
    const before = performance.now();
    scrubber.value = Math.round((scrubber.max * index) / (count + 1));
    scrubber.dispatchEvent(new Event("input", { bubbles: true }));
    const handling = performance.now() - before;
    await rendered;
    works.push(handling + performance.now() - starts.at(-1));
  }
  return { works, intervals: starts.slice(1).map((start, index) => start - starts[index]) };
}"""


def random_tree(draw: random.Random, branching: list[int]) -> Any:
    if not branching:
        return draw.randrange(100)
    return [random_tree(draw, branching[1:]) for _ in range(branching[0])]


def verdict(measured: float, target: int) -> str:
    return f"target {target} ms {'met' if measured < target else 'MISSED'}"


def processor_clock(page: Page) -> Callable[[], float]:
    """Milliseconds for which the page's main thread has run, which a busy machine hardly alters."""
    session = page.context.new_cdp_session(page)
    session.send("Performance.enable", {"timeDomain": "threadTicks"})

    def read() -> float:
        metrics = session.send("Performance.getMetrics")["metrics"]
        return 1000 * float(next(m["value"] for m in metrics if m["name"] == "TaskDuration"))

    return read


def paste_tree(page: Page, url: str) -> Any:
    # In the worst order little is cut, so most of the 27,306 nodes enter the trace.
    file = {"format": "plyground-tree", "version": 1, "options": {"order": "worst"}}
    text = json.dumps({**file, "tree": random_tree(random.Random(SEED), BRANCHING)})
    page.goto(f"{url}/trees")
    page.locator('[data-result="value"]').get_by_text("3").wait_for()
    page.wait_for_timeout(1000)  # The worker is still freeing the last tree.
    return page.evaluate(ENTER_TREE, text)


def open_whole_tree(page: Page, url: str) -> Any:
    ask(url, {"depth": 1})  # Waits for a search worker to start.
    page.add_init_script(WATCH_FOR_PICTURE)
    page.goto(f"{url}/trees/search#{pack_link(WHOLE_TREE, 1)}")
    return page.evaluate("firstPicture")


def first_picture(browser: Browser, load: Callable[[Page], Any], target: int) -> Page:
    """Load a tree in several fresh pages, and leave the last one open."""
    loads = []
    for _ in range(LOADS):
        for context in browser.contexts:
            context.close()
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        loads.append(load(page))
    times = [load["ms"] for load in loads]
    median = statistics.median(times)
    print(f"{loads[0]['visited']:,} nodes visited, {loads[0]['steps']:,} steps")
    print(
        f"first picture: median {median:.0f} ms, from {min(times):.0f} to {max(times):.0f} "
        f"({verdict(median, target)})"
    )
    return page


def scrub(page: Page, view: str) -> None:
    clock = processor_clock(page)
    timings = page.evaluate(SCRUB, FRAMES)
    median = statistics.median(timings["works"])
    p95 = statistics.quantiles(timings["works"], n=20)[-1]
    rate = 1000 / statistics.mean(timings["intervals"])
    print(
        f"{view}: median {median:.1f} ms, p95 {p95:.1f} ms, {rate:.0f} frames a second "
        f"({verdict(median, TARGET_FRAME_MS)}); mean processor time {clock() / FRAMES:.1f} ms"
    )


def scrub_each_view(page: Page) -> None:
    scrub(page, "folded")
    unfolding = page.get_by_role("button", name="Fold", exact=True).evaluate(CLICK)
    print(f"unfolding: {unfolding:.0f} ms")
    scrub(page, "unfolded, following")
    page.get_by_role("button", name="Fit the tree").click()
    scrub(page, "unfolded, whole tree")


def ask(url: str, request: dict[str, Any]) -> tuple[int, int]:
    """Ask as a page does, which tries again when refused. Gives the bytes and the refusals."""
    headers = {"Content-Type": "application/json", "Accept-Encoding": "gzip"}
    refusals = 0
    while True:
        connection = HTTPConnection(url.removeprefix("http://"), timeout=120)
        connection.request("POST", "/api/v1/games/tictactoe/search", json.dumps(request), headers)
        response = connection.getresponse()
        size = len(response.read())
        connection.close()
        if response.status == 200:
            return size, refusals
        if response.status != 503 or refusals == 20:
            raise RuntimeError(f"The search failed with status {response.status}.")
        refusals += 1
        time.sleep(float(response.headers.get("Retry-After", 1)))


def whole_class(url: str) -> None:
    """Everyone asks for the whole tree before it is in the cache."""
    ask(url, {"depth": 1})
    request = {"algorithm": "minimax", "compact": True, "trace": True}
    start = time.perf_counter()
    with ThreadPoolExecutor(CLASS_SIZE) as students:
        sizes, refusals = zip(
            *students.map(ask, [url] * CLASS_SIZE, [request] * CLASS_SIZE), strict=True
        )
    print(
        f"{CLASS_SIZE} at once: all answered in {time.perf_counter() - start:.1f} s, "
        f"{min(sizes):,} to {max(sizes):,} bytes each, after {sum(refusals)} refusals"
    )


def main() -> None:
    # A slow machine should give a slow figure, not a refusal.
    with (
        running_server(max_search_seconds=120, cache_bytes=0) as url,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for load, target in [
            (paste_tree, TARGET_PICTURE_MS),
            (open_whole_tree, TARGET_WHOLE_PICTURE_MS),
        ]:
            scrub_each_view(first_picture(browser, partial(load, url=url), target))
    with running_server() as url:
        whole_class(url)
    print(f"load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    main()
