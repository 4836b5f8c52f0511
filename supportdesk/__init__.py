"""The use cases, the wiring, the command line and the HTTP API."""

import sys
from pathlib import Path

# A wheel keeps the app's other packages in `_app`, so that no generic name such as `agent`
# lands in site-packages. In a checkout they stand beside this one.
_bundled = Path(__file__).parent / "_app"
ROOT = _bundled if _bundled.is_dir() else Path(__file__).parent.parent
if str(ROOT) not in sys.path:
    sys.path.insert(0, str(ROOT))
