"""Drawing, the font and sound. Nothing here knows of the network."""
