"""What any of the games needs. Nothing here knows a game or a widget library."""

import sys

IN_BROWSER = sys.platform == "emscripten"
