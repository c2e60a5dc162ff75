"""The Vault: a party's finale, in which the top two share or steal and everyone else bets."""
