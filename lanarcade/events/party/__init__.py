"""A party: a playlist of games, with one running score."""
