"""Inverse problems: a signal or a picture, from data that are blurred, noisy or partly missing."""
