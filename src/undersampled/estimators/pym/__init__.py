"""The Pitman-Yor mixture estimator. Start with `estimator`."""
