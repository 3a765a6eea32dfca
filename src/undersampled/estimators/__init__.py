"""Estimators of entropy. `registry` lists them, and each returns a `posterior`."""
