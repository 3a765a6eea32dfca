"""Figures that neither paper has, one module each."""
