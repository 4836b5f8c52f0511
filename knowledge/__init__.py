"""Files become passages, and passages are searched."""

import os

# Both libraries read these as they load, so they are set before any module here imports one.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
