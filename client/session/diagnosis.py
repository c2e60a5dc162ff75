"""What this computer can tell of why guests cannot get in, and what to try."""

import socket
import subprocess
from contextlib import suppress
from typing import NamedTuple

from lanarcade.engine.words import t
from lanarcade.server.addresses import ranked

PATIENCE = 5
_PROFILES = "(Get-NetConnectionProfile).NetworkCategory"
_MAC_FIREWALL = "/usr/libexec/ApplicationFirewall/socketfilterfw"
_SAME_WIFI = t(
    "On a guest's phone, join this computer's Wi-Fi, and turn off mobile data and any VPN. Scan the code again."
)
_HOTSPOT = t(
    "School, hotel and guest Wi-Fi often keep devices apart. Invite from anywhere, or put everyone on a router of your "
    "own, which needs no internet. A phone's hotspot holds only about ten, and Windows' eight."
)


class Finding(NamedTuple):
    good: bool
    text: str


def findings(system: str, port: int, guests: int) -> list[Finding]:
    """It connects to no other computer, and can take some seconds. `system` is as in `sys.platform`."""
    own = ranked()
    if not own:
        return [Finding(False, t("This computer is on no network."))]
    best = own[0]
    found = [Finding(True, t("This computer is on a network, as {address}.", address=best.address))]
    if best.link_local:
        found = [Finding(False, t("No router has given this computer an address. Join the Wi-Fi again."))]
    try:
        socket.create_connection((best.address, port), PATIENCE).close()
        found.append(Finding(True, t("The arcade is open there, on port {port}.", port=port)))
    except OSError:
        found.append(Finding(False, t("Even this computer cannot reach the arcade there, on port {port}.", port=port)))
    if any(one.tunnel and not one.unrouted for one in own):
        found.append(Finding(False, t("A VPN is on, and may hide this computer. Turn it off.")))
    if others := [one.address for one in own[1:] if one.version == 4 and not (one.tunnel or one.link_local)]:
        found.append(
            Finding(False, t("It has other addresses too, such as {address}. Try NEXT ADDRESS.", address=others[0]))
        )
    found += _firewall(system)
    return found + [Finding(True, t("Others are here already: {count}.", count=guests))] * bool(guests)


def remedies(system: str, port: int) -> list[str]:
    """The likeliest first."""
    if system == "win32":
        own = [
            t(
                'In the Start menu, type "Allow an app through Windows Firewall". Press Change settings, and tick '
                "both Private and Public for LAN Arcade, or for Python."
            ),
            t("If an antivirus program has a firewall of its own, allow it there too."),
        ]
    elif system == "darwin":
        own = [
            t(
                "In System Settings > Network > Firewall > Options, allow LAN Arcade or Python, "
                'and turn off "Block all".'
            ),
            t("If only the Join screen misses you, allow LAN Arcade in Privacy & Security > Local Network."),
        ]
    else:
        ufw, firewalld = f"sudo ufw allow {port}/tcp", f"sudo firewall-cmd --add-port={port}/tcp"
        own = [t("Open the firewall:\n{command}\nor: {other}", command=ufw, other=firewalld)]
    return [_SAME_WIFI, *own, _HOTSPOT]


def _firewall(system: str) -> list[Finding]:
    """Only what can be asked without an administrator's rights."""
    if system == "win32":
        warning = t("Windows calls this network Public, and so blocks guests unless you have allowed them.")
        blocking = "Public" in _output("powershell", "-NoProfile", "-Command", _PROFILES)
    elif system == "darwin":
        warning = t("The Mac's firewall is on.")
        blocking = any(f"State = {on}" in _output(_MAC_FIREWALL, "--getglobalstate") for on in (1, 2))
    else:
        warning = t("A firewall is running, and may block guests.")
        blocking = "active" in _output("systemctl", "is-active", "ufw", "firewalld").split()
    return [Finding(False, warning)] * blocking


def _output(*command: str) -> str:
    with suppress(OSError, subprocess.TimeoutExpired):
        hidden = getattr(subprocess, "CREATE_NO_WINDOW", 0)
        run = subprocess.run(command, input=b"", capture_output=True, timeout=PATIENCE, creationflags=hidden)
        return run.stdout.decode(errors="replace")
    return ""
