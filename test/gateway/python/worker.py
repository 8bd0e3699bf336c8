"""Python starts slowly, so one process runs every case of a test file: a JSON line in, a JSON line out."""

import asyncio
import importlib
import json
import os
import sys
import traceback

cases = importlib.import_module(sys.argv[1])

with asyncio.Runner() as runner:
    for line in sys.stdin:
        name, url, options = json.loads(line)
        os.environ.update(OPENAI_BASE_URL=f"{url}/v1", ANTHROPIC_BASE_URL=url)
        try:
            print(json.dumps({"value": runner.run(getattr(cases, name)(**options))}))
        except Exception:
            print(json.dumps({"error": traceback.format_exc()}))
