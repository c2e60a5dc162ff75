"""The dedicated server: the same as `lanarcade serve`."""

import sys

from lanarcade.cli.main import main

if __name__ == "__main__":
    sys.exit(main(["serve", *sys.argv[1:]]))
