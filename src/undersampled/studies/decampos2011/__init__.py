"""The figures and table of de Campos & Benavoli (2011)."""
