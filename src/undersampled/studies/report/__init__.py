"""The page that presents a run: results/index.html."""
