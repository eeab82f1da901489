"""What the window shows, as plain values, and the computations behind it. No Qt."""
