"""The Gauntlet: one player meets five masked strategies at Steal or Share."""
