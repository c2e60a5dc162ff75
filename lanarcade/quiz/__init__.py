"""Question files, and the packs of packs made from them."""
