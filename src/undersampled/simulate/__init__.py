"""Populations with known answers, and samples from them."""
