"""How quickly the page of refcrf edit opens and answers, with 5,000 references in one file.

Needs Playwright and Chromium.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

IDLE = "body[aria-busy=false]"
ROOT = Path(__file__).resolve().parents[2]
REFERENCES = 5000

# From the event to the frame after its last effect.
TIMED = """async (action) => {
  const start = performance.now();
  const stroke = new KeyboardEvent("keydown", {...action, bubbles: true});
  if (action.key) document.body.dispatchEvent(stroke);
  if (action.scroll) document.querySelector("#list").scrollTop += action.scroll;
  if (action.filter) {
    document.querySelector("#filter").value = action.filter;
    document.querySelector("#filter").dispatchEvent(new Event("input"));
  }
  do await new Promise(requestAnimationFrame); while (document.body.ariaBusy === "true");
  await new Promise(setTimeout);
  return performance.now() - start;
}"""
ACTIONS = {
    "next reference": [{"key": "ArrowDown"}] * 15,
    "select a word": [{"key": "ArrowRight"}] * 15,
    "label": [{"key": key} for key in "lhdbjvn" * 2],
    "accept": [{"key": "Enter"}] * 15,
    "scroll": [{"scroll": 3000}] * 15,
    "filter": [{"filter": "university"[:length]} for length in range(1, 11)],
}


def workload(path):
    sys.path.insert(0, str(ROOT.parent / "shared/tools"))
    import score_fields

    files = sorted((ROOT.parent / "shared/corpora/anystyle").glob("*.xml"))
    references = [reference for file in files for reference in score_fields.references(str(file))]
    path.write_bytes(score_fields.strip(references[:REFERENCES]))


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    workload(source := Path(folder, "references.xml"))
    page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
    os.environ["XDG_STATE_HOME"] = folder  # for the copy of unsaved work
    start = time.perf_counter()
    command = [sys.executable, "-m", "refcrf", "edit", source, "--no-browser"]
    with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as server:
        try:
            page.goto(server.stdout.readline().decode().strip())
            page.wait_for_selector(IDLE)
            print(f"the first reference shows after {time.perf_counter() - start:.1f} s")
            page.wait_for_selector("#shown:not(:has-text('labelling'))", timeout=0)
            print(f"{page.text_content('#shown')} after {time.perf_counter() - start:.1f} s")
            for name, actions in ACTIONS.items():
                times = [page.evaluate(TIMED, action) for action in actions]
                print(f"{name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
        finally:
            server.terminate()
