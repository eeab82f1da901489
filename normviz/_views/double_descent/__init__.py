"""Test error that falls, peaks where the model can just interpolate, and falls again."""
