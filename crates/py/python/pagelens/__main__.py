"""The `pagelens` command."""

import signal
import sys

from . import _native


def main() -> int:
    # Python's own handler would act only after the whole command had finished.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.run_command(sys.argv)


if __name__ == "__main__":
    sys.exit(main())
