"""The chess kernel takes half a minute to compile, so only the tests that ask for it get it."""

import os

os.environ["PLYGROUND_CHESS_KERNEL"] = "off"
