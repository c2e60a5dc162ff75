"""Hosts announce themselves on the LAN by mDNS, and windows find them."""
