"""A window with the real search, for a network namespace only. Each line of input is something to press."""

import sys
from unittest.mock import patch

from lanarcade.client.screens import join
from lanarcade.client.screens.lobby import LobbyScreen
from lanarcade.discovery.finder import Finder
from lanarcade.remote import remote
from tests.window.driver import Driver


def main():
    with Driver("Guest") as window:
        join.Finder = Finder
        window.click("JOIN")
        finder = window.top._finder
        window.until(lambda: finder.hosts() or finder.problem)
        print("search:", finder.problem, *(address for host in finder.hosts() for address in host.addresses))
        if sys.argv[1:]:
            window.type(sys.argv[1])
            window.click("JOIN")
        else:
            window.click(finder.hosts()[0].advert.name)
        window.reaches(LobbyScreen)
        print("joined")
        for line in sys.stdin:
            if line == "cut\n":
                with patch.object(remote, "SILENT_SECONDS", 0.2):  # At any other time, the server may just be slow.
                    window.until(lambda: any("link is down" in toast for toast in window.toasts))
            elif line == "scores\n":
                print("scores", window.until(lambda: window.mirror.match and window.mirror.match.outcome).scores)
            else:
                window.click(line.strip())
            print("done", line.strip())


if __name__ == "__main__":
    remote.PING_SECONDS = 0.2
    main()
