"""Speed and memory, as ratios measured in one run: `make bench`. docs/performance.md has the method."""
