"""Question files, and the shelf of packs made from them."""
