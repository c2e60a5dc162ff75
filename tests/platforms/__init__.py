"""Checks that need Wine, other browsers or a built download. `.ci/platforms` runs them, in a network of its own."""
