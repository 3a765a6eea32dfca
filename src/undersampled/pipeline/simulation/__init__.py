"""The stages of a simulation: populations, their samples, and estimates from those samples."""
