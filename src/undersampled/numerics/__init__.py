"""Special functions, and quantiles of mixtures."""
