"""What the card games share: Heist, the Vault and the Gauntlet."""
