"""Speed and memory, as ratios measured in one run: `make bench`. docs/reference/performance.md has the method."""
