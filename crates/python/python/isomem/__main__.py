"""The `isomem` command."""

import signal
import sys

from . import _native


def main() -> None:
    # The launcher passes Ctrl-C on to the PEs, and ends with their status.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_native.command(sys.argv[1:]))


if __name__ == "__main__":
    main()
